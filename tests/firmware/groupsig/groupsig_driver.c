// Uses the groupsig driver wrongly and rightly, and prints each result.
#include <stdio.h>
#include <string.h>

#include "drivers/groupsig.h"
#include "lib/groupsig/request.h"
#include "runtime/soc.h"

static groupsig_t device;
static groupsig_descriptor_t ring[2];
static GsPublicKey key = {.level = &gs_levels[0]};
static GsSignature signature;
static GsRequest packed;
static uint32_t first_outputs[GS_MAX_OUTPUT_WORDS];

static void show(const char* what, int result) {
    printf("%s=%s\n", what, accel_error_name(result));
}

int main(void) {
    struct program programs;
    if (programs_find(GROUPSIG_PROGRAMS, &programs) != PROGRAMS_OK) return 1;
    show("odd-ring", groupsig_open(&device, SOC_GROUPSIG_BASE, &programs, ring, 3));
    show("wrong-base", groupsig_open(&device, SOC_SHA2_BASE, &programs, ring, 2));
    show("open", groupsig_open(&device, SOC_GROUPSIG_BASE, &programs, ring, 2));
    groupsig_sleep_while_waiting(&device, SOC_IRQ_GROUPSIG);

    gs_pack_verify(&packed, &key, &signature);
    const groupsig_request_t good = {
        .program = GROUPSIG_VERIFY_STANDARD,
        .input = packed.input,
        .input_words = packed.input_words,
        .output = packed.output,
        .output_words = packed.output_words,
        .message = ring,
    };
    const groupsig_descriptor_t* ticket = NULL;
    groupsig_request_t bad = good;
    bad.input_words--;
    show("short-input", groupsig_start(&device, &bad, &ticket));
    bad = good;
    bad.message = (const char*)ring + 1;
    show("odd-message", groupsig_start(&device, &bad, &ticket));

    show("first", groupsig_start(&device, &good, &ticket));
    show("second", groupsig_start(&device, &good, &ticket));
    show("third", groupsig_start(&device, &good, &ticket));
    show("finish", groupsig_finish(&device, ticket));
    memcpy(first_outputs, packed.output, sizeof first_outputs);
    memset(packed.output, 0, sizeof packed.output);

    bad = good;
    bad.input = (const uint32_t*)0x70000000;
    show("unmapped", groupsig_start(&device, &bad, &ticket));
    show("finish", groupsig_finish(&device, ticket));
    show("again", groupsig_start(&device, &good, &ticket));
    show("finish", groupsig_finish(&device, ticket));
    const bool is_same = memcmp(first_outputs, packed.output, sizeof first_outputs) == 0;
    printf("same-outputs=%d\n", is_same && first_outputs[0] != 0);
    return 0;
}

#include "apps/elgamal/session.h"

#include <string.h>

#include "lib/mp/mp.h"
#include "lib/words/blocks.h"
#include "runtime/host.h"
#include "runtime/soc.h"

enum { NUMBER_DIGITS = 46, LANE_BYTES = 20, LANE_LIMBS = 5 };

static accel_t chip;
static bool is_loaded;

static int initialise(void) {
    int result = elgamal_open(&chip, SOC_ELGAMAL_BASE);
    if (result != 0) return result;
    accel_sleep_while_waiting(&chip, SOC_IRQ_ELGAMAL);
    const ProfileRegion region = profile_begin("initialise");
    result = elgamal_load(&chip, &elgamal_curve);
    profile_end(region);
    is_loaded = result == 0;
    return result;
}

static bool succeeded(Job* job, int result) {
    return result == 0 || job_fail(job, "%s", elgamal_describe(result));
}

const accel_t* wake_chip(Job* job) {
    if (job_failed(job) || !job_needs_block(job, "elgamal")) return NULL;
    return succeeded(job, is_loaded ? elgamal_sleep(&chip, false) : initialise()) ? &chip : NULL;
}

bool rest_chip(Job* job, int result) {
    elgamal_forget(&chip);
    elgamal_sleep(&chip, true);
    return succeeded(job, result);
}

elgamal_number_t read_number(Job* job, const char* name) {
    elgamal_number_t number = {0};
    job_integer(job, name, number.limbs, ELGAMAL_LIMBS);
    return number;
}

elgamal_pair_t read_pair(Job* job, const char* name) {
    uint32_t limbs[2 * ELGAMAL_LIMBS] = {0};
    job_integers(job, name, limbs, ELGAMAL_LIMBS, 2);
    elgamal_pair_t pair;
    memcpy(&pair, limbs, sizeof pair);
    return pair;
}

void read_xkey(Job* job, uint8_t* xkey) {
    uint32_t limbs[2 * LANE_LIMBS] = {0};
    job_integers(job, "xkey", limbs, LANE_LIMBS, 2);
    mp_to_bytes(xkey, LANE_BYTES, limbs, LANE_LIMBS);
    mp_to_bytes(xkey + LANE_BYTES, LANE_BYTES, limbs + LANE_LIMBS, LANE_LIMBS);
}

void print_number(Job* job, const char* name, const elgamal_number_t* number) {
    job_print_integers(job, name, number->limbs, ELGAMAL_LIMBS, 1, NUMBER_DIGITS);
}

void print_pair(Job* job, const char* name, const elgamal_pair_t* pair) {
    print_number(job, name, &pair->x);
    print_number(job, NULL, &pair->y);
}

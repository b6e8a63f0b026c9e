// The group-signature accelerator: a queue of requests, each of which names one of its programs.
// lib/groupsig/request.h makes a request's inputs and reads its outputs.
#pragma once

#include <stddef.h>

#include "drivers/accelerator.h"
#include "drivers/programs.h"
#include "models/groupsig/groupsig_regs.h"

// The name to look up with programs_find().
#define GROUPSIG_PROGRAMS "groupsig/programs"

typedef enum {
    GROUPSIG_SIGN_STANDARD,
    GROUPSIG_VERIFY_STANDARD,
    GROUPSIG_SIGN_HIGH,
    GROUPSIG_VERIFY_HIGH,
} groupsig_program_t;

// The three buffers are word-aligned, and must stay until the request is done.
typedef struct {
    groupsig_program_t program;
    const uint32_t* input;
    size_t input_words;
    uint32_t* output;
    size_t output_words;
    const void* message;
    size_t message_bytes;
} groupsig_request_t;

typedef struct {
    volatile uint32_t words[GROUPSIG_DESCRIPTOR_BYTES / 4];
} groupsig_descriptor_t;

typedef struct {
    accel_t block;
    const uint32_t* programs;
    groupsig_descriptor_t* ring;
    uint32_t ring_slots;
    uint16_t submitted;
    uint16_t seen_completed;
} groupsig_t;

// Loads the programs. `ring_slots`, a power of two up to 32,768, bounds the requests under way.
int groupsig_open(groupsig_t* device, uintptr_t base, const struct program* programs,
                  groupsig_descriptor_t* ring, uint32_t ring_slots);

// Makes groupsig_wait() sleep in WFI.
void groupsig_sleep_while_waiting(groupsig_t* device, unsigned irq);

bool groupsig_is_server(const groupsig_t* device);

// Queues a request. ACCEL_ERROR_FIFO says that the ring's next slot is still in use. The ticket is
// good until ring_slots more requests have been queued.
int groupsig_start(groupsig_t* device, const groupsig_request_t* request,
                   const groupsig_descriptor_t** ticket);

// True once the request's outputs are there. It reads no register.
static inline bool groupsig_poll(const groupsig_descriptor_t* ticket) {
    const bool is_done = ticket->words[GROUPSIG_DESCRIPTOR_DONE] != 0;
    __asm__ volatile("" ::: "memory");
    return is_done;
}

// Waits until a request has ended since the last call, or none is left. An error drops every
// request under way; the device then takes new ones.
int groupsig_wait(groupsig_t* device);

// Waits for one request.
int groupsig_finish(groupsig_t* device, const groupsig_descriptor_t* ticket);

// Drops every request, and clears the keys from the device's memories.
void groupsig_wipe(groupsig_t* device);

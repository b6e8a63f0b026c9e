/* Runs programs of field operations on the `hydra` block.
 * Functions give 0 or an error code (drivers/accelerator.h). */
#pragma once

#include <stddef.h>

#include "drivers/accelerator.h"
#include "drivers/programs.h"
#include "models/hydra/hydra_regs.h"

#define HYDRA_ELEMENT_WORDS 8

/* A plain residue, the lowest word first. */
typedef struct {
    uint32_t words[HYDRA_ELEMENT_WORDS];
} hydra_element_t;

/* How a program begins. */
typedef struct {
    uint32_t magic;
    uint32_t version;
    uint32_t hardware;
    uint32_t timing;
    uint32_t instruction_count;
    uint32_t n_prime;
    uint16_t input_count;
    uint16_t output_count;
    uint16_t scratch_count;
    uint16_t constant_count;
    hydra_element_t modulus;
} hydra_header_t;

/* The three arrays must not overlap, and belong to the device until the job has ended. */
typedef struct {
    struct program program;
    const hydra_element_t* inputs;
    size_t input_count; /* Exactly what the program takes. */
    hydra_element_t* outputs;
    size_t output_count; /* At least what the program gives. */
    hydra_element_t* scratch;
    size_t scratch_count; /* At least what the program needs, which may be none. */
} hydra_job_t;

int hydra_open(accel_t* hydra, uintptr_t base);

/* Null unless the words are one whole program of this format. */
const hydra_header_t* hydra_header(const struct program* program);

/* Then accel_poll() or accel_finish(). The job ends with ACCEL_ERROR_PROGRAM if the program was
 * compiled for other hardware. */
int hydra_start(const accel_t* hydra, const hydra_job_t* job);

/* Starts the job and waits for it. */
int hydra_run(const accel_t* hydra, const hydra_job_t* job);

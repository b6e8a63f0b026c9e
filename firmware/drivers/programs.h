/* Finds the coprocessors' programs, which the simulator lays in the last 4 MiB of `shared`. */
#pragma once

#include <stdint.h>

#include "firmware/drivers/programs_format.h"

/* Where the window lies with the default `shared.base` and `shared.size`. */
#ifndef PROGRAMS_WINDOW
#define PROGRAMS_WINDOW 0x21c00000u
#endif

struct program {
    const uint32_t* words; /* In `shared`, so every bus master can read them. */
    uint32_t size_bytes;
};

enum programs_status {
    PROGRAMS_OK = 0,
    PROGRAMS_NO_DIRECTORY,
    PROGRAMS_WRONG_VERSION,
    PROGRAMS_NOT_FOUND, /* Also when the block is disabled. */
    PROGRAMS_UNUSABLE,
};

/* Looks up a name such as "hydra/bn256/pairing". `program` is written only on success. */
enum programs_status programs_find(const char* name, struct program* program);
/* The same, for a `shared` that has been moved or resized. */
enum programs_status programs_find_in(uintptr_t window, const char* name, struct program* program);

/* One word that names the status, fit for `error=`. */
const char* programs_status_name(enum programs_status status);

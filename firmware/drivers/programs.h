/* Finds the coprocessors' programs, which the simulator lays in the last 4 MiB of `shared`. */
#pragma once

#include <stdint.h>

#include "drivers/programs_format.h"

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
    PROGRAMS_NO_WINDOW, /* `shared` is too small to have one. */
};

/* Looks up a name such as "hydra/bn256/pairing". `program` is written only on success. */
enum programs_status programs_find(const char* name, struct program* program);
/* The same, in the window at a given address. */
enum programs_status programs_find_in(uintptr_t window, const char* name, struct program* program);

/* One word that names the status, fit for `error=`. */
const char* programs_status_name(enum programs_status status);

// The receiver's window of sequence numbers (RFC 4303, section 3.4.3), as a ring of words
// (RFC 6479).
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "firmware/lib/ipsec/verdict.h"

enum { REPLAY_MAX_WINDOW = 4096 };

typedef struct {
    uint64_t top;   // The highest authentic number.
    uint32_t size;  // 0 turns the checks off.
    uint32_t word_mask;
    uint32_t* seen;
} ReplayWindow;

// Makes room for `size` numbers. False when memory is short.
bool replay_allocate(ReplayWindow* window);
void replay_free(ReplayWindow* window);

// The extended number that `low` stands for when the window ends at `top`: the least one from the
// window's start on. A number outside 1 to 2^64 - 1 comes out as 0, which is too old.
uint64_t replay_extend(const ReplayWindow* window, uint64_t top, uint32_t low);

// Gives `ok`, `too-old` or `replay`.
Verdict replay_check(const ReplayWindow* window, uint64_t sequence);

// Marks a number that passed the check, once its packet has proved authentic.
void replay_accept(ReplayWindow* window, uint64_t sequence);

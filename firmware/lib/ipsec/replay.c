#include "firmware/lib/ipsec/replay.h"

#include <stdlib.h>

bool replay_allocate(ReplayWindow* window) {
    if (window->size == 0) return true;
    // One word more than the window, because the newest word is cleared whole.
    uint32_t words = 2;
    while (32 * (words - 1) < window->size) words *= 2;
    window->word_mask = words - 1;
    window->seen = calloc(words, sizeof *window->seen);
    return window->seen != NULL;
}

void replay_free(ReplayWindow* window) {
    free(window->seen);
    window->seen = NULL;
}

uint64_t replay_extend(const ReplayWindow* window, uint64_t top, uint32_t low) {
    const uint32_t behind = (uint32_t)top - low;
    if (behind < window->size) return behind <= top ? top - behind : 0;
    const uint64_t sequence = top + (low - (uint32_t)top);
    return sequence > top ? sequence : 0;
}

static uint32_t* word_of(const ReplayWindow* window, uint64_t sequence) {
    return &window->seen[((uint32_t)sequence / 32) & window->word_mask];
}

Verdict replay_check(const ReplayWindow* window, uint64_t sequence) {
    if (window->size == 0 || sequence > window->top) return VERDICT_OK;
    if (sequence == 0 || window->top - sequence >= window->size) return VERDICT_TOO_OLD;
    return (*word_of(window, sequence) >> (sequence % 32)) & 1 ? VERDICT_REPLAY : VERDICT_OK;
}

void replay_accept(ReplayWindow* window, uint64_t sequence) {
    if (window->size == 0) return;
    if (sequence > window->top) {
        const uint64_t new_words = sequence / 32 - window->top / 32;
        for (uint32_t i = 0; i < new_words && i <= window->word_mask; i++) {
            *word_of(window, sequence - (uint64_t)32 * i) = 0;
        }
        window->top = sequence;
    }
    *word_of(window, sequence) |= 1U << (sequence % 32);
}

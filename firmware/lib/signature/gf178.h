/* GF(2^178) in software, as GF(2^89)[V] / (V^2 + V + 1) over GF(2)[u] / (u^89 + u^38 + 1). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Bit i of `low`, and bit i - 64 of `high`, is the coefficient of u^i. */
typedef struct {
    uint64_t low;
    uint32_t high;
} gf89_t;

/* h V + l, or as an integer h 2^89 + l. */
typedef struct {
    gf89_t h;
    gf89_t l;
} gf178_t;

/* Six limbs, the least significant first, of an integer below 2^178. */
gf178_t gf178_from_limbs(const uint32_t* limbs);
void gf178_to_limbs(uint32_t* limbs, gf178_t a);

bool gf178_is_zero(gf178_t a);
bool gf178_trace(gf178_t a);
gf178_t gf178_add(gf178_t a, gf178_t b);
gf178_t gf178_multiply(gf178_t a, gf178_t b);
gf178_t gf178_square(gf178_t a);
/* Zero gives zero. */
gf178_t gf178_invert(gf178_t a);

#include "lib/signature/gf178.h"

#define HIGH_BITS 25
#define HIGH_MASK ((1U << HIGH_BITS) - 1)

static const gf89_t polynomial = {(1ULL << 38) | 1, 1U << HIGH_BITS};

static bool is_zero(gf89_t a) {
    return a.low == 0 && a.high == 0;
}

static gf89_t add(gf89_t a, gf89_t b) {
    return (gf89_t){a.low ^ b.low, a.high ^ b.high};
}

static gf89_t shift_right(gf89_t a) {
    return (gf89_t){a.low >> 1 | (uint64_t)a.high << 63, a.high >> 1};
}

/* For 1 to 24 bits, so that one folding is enough. */
static gf89_t times_power_of_u(gf89_t a, unsigned bits) {
    const uint64_t excess = a.high >> (HIGH_BITS - bits);
    const uint32_t high = (a.high << bits | (uint32_t)(a.low >> (64 - bits))) & HIGH_MASK;
    return (gf89_t){a.low << bits ^ excess ^ excess << 38, high};
}

static gf89_t multiply(gf89_t a, gf89_t b) {
    gf89_t multiples[16] = {{0, 0}, a};
    for (unsigned i = 2; i < 16; i += 2) {
        multiples[i] = times_power_of_u(multiples[i / 2], 1);
        multiples[i + 1] = add(multiples[i], a);
    }
    const uint32_t words[] = {b.high, (uint32_t)(b.low >> 32), (uint32_t)b.low};
    gf89_t product = {0, 0};
    for (unsigned i = 0; i < 3; ++i) {
        for (int shift = 28; shift >= 0; shift -= 4) {
            product = add(times_power_of_u(product, 4), multiples[words[i] >> shift & 15]);
        }
    }
    return product;
}

static void swap(gf89_t* a, gf89_t* b) {
    const gf89_t old = *a;
    *a = *b;
    *b = old;
}

/* Binary Euclid, with f = b a and g = c a throughout. It ends with g = 1. */
static gf89_t invert(gf89_t a) {
    gf89_t f = a;
    gf89_t g = polynomial;
    gf89_t b = {1, 0};
    gf89_t c = {0, 0};
    while (!is_zero(f)) {
        while ((f.low & 1) == 0) {
            f = shift_right(f);
            b = shift_right((b.low & 1) != 0 ? add(b, polynomial) : b);
        }
        if (f.high < g.high || (f.high == g.high && f.low < g.low)) {
            swap(&f, &g);
            swap(&b, &c);
        }
        f = add(f, g);
        b = add(b, c);
    }
    return c;
}

gf178_t gf178_from_limbs(const uint32_t* limbs) {
    const uint64_t middle = limbs[3] | (uint64_t)limbs[4] << 32;
    const gf89_t h = {limbs[2] >> HIGH_BITS | middle << 7, limbs[4] >> HIGH_BITS | limbs[5] << 7};
    return (gf178_t){h, {limbs[0] | (uint64_t)limbs[1] << 32, limbs[2] & HIGH_MASK}};
}

void gf178_to_limbs(uint32_t* limbs, gf178_t a) {
    limbs[0] = (uint32_t)a.l.low;
    limbs[1] = (uint32_t)(a.l.low >> 32);
    limbs[2] = a.l.high | (uint32_t)a.h.low << HIGH_BITS;
    limbs[3] = (uint32_t)(a.h.low >> 7);
    limbs[4] = (uint32_t)(a.h.low >> 39) | a.h.high << HIGH_BITS;
    limbs[5] = a.h.high >> 7;
}

bool gf178_is_zero(gf178_t a) {
    return is_zero(a.h) && is_zero(a.l);
}

bool gf178_trace(gf178_t a) {
    return ((a.h.low ^ a.h.low >> 51) & 1) != 0;
}

gf178_t gf178_add(gf178_t a, gf178_t b) {
    return (gf178_t){add(a.h, b.h), add(a.l, b.l)};
}

gf178_t gf178_multiply(gf178_t a, gf178_t b) {
    const gf89_t lows = multiply(a.l, b.l);
    const gf89_t sums = multiply(add(a.h, a.l), add(b.h, b.l));
    return (gf178_t){add(sums, lows), add(multiply(a.h, b.h), lows)};
}

gf178_t gf178_square(gf178_t a) {
    const gf89_t sum = add(a.h, a.l);
    return (gf178_t){multiply(a.h, a.h), multiply(sum, sum)};
}

gf178_t gf178_invert(gf178_t a) {
    const gf89_t sum = add(a.h, a.l);
    const gf89_t inverse_norm = invert(add(multiply(sum, sum), multiply(a.h, a.l)));
    return (gf178_t){multiply(a.h, inverse_norm), multiply(sum, inverse_norm)};
}

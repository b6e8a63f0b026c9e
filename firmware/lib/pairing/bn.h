// The optimal ate pairing on BN curves, on Hydra. Functions give 0, a driver's error code, or one
// of BnError. A point at infinity is all zeros.
#pragma once

#include "drivers/hydra.h"

typedef enum { BN_BN256, BN_ALT_BN128, BN_CURVE_COUNT } BnCurve;

typedef enum {
    BN_NO_PROGRAM = 0x200,
    BN_P_NOT_REDUCED,
    BN_Q_NOT_REDUCED,
    BN_P_OFF_CURVE,
    BN_Q_OFF_CURVE,
    BN_Q_OUTSIDE_SUBGROUP,
} BnError;

typedef struct {
    hydra_element_t p[2];  // x, y.
    hydra_element_t q[4];  // x0, x1, y0, y1, where x = x0 + x1 X.
} BnPair;

// Entry 6i + 2j + k is the coefficient of Z^i Y^j X^k.
typedef struct {
    hydra_element_t c[12];
} BnValue;

#define BN_PROGRAM_COUNT 5
#define BN_SCRATCH_ELEMENTS 64

// Clear it, then set the first two members.
typedef struct {
    const accel_t* hydra;
    BnCurve curve;
    struct program programs[BN_PROGRAM_COUNT];  // Each is looked up at its first use.
    hydra_element_t scratch[BN_SCRATCH_ELEMENTS];
} BnContext;

// That every coordinate is below p.
int bn_check_range(BnContext* context, const BnPair* pair);
// That too, and that P is on the curve and Q is on the twist and of order r.
int bn_check_points(BnContext* context, const BnPair* pair);

// The product of the pairings of `count` valid pairs, with one final exponentiation.
int bn_pairing_product(BnContext* context, const BnPair* pairs, size_t count, BnValue* result);

bool bn_is_one(const BnValue* value);

// A result of these functions, as a sentence.
const char* bn_error_text(int error);

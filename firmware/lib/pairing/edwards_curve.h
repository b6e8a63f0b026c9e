// The supersingular curve x^2 + y^2 = 1 - x^2 y^2, in software. Numbers are plain residues.
#pragma once

#include "drivers/edwards.h"
#include "lib/mp/modular.h"

typedef uint32_t EdwardsNumber[EDWARDS_MAX_PIECES];

// (x/z, y/z).
typedef struct {
    EdwardsNumber x, y, z;
} EdwardsPoint;

typedef struct {
    MpMontgomery field;
    unsigned order_top;  // r = 2^order_top + 2^order_plus - 1.
    unsigned order_plus;
} EdwardsCurve;

// False unless the level is 80, 120 or 128.
bool edwards_curve_init(EdwardsCurve* curve, unsigned level);

// That every coordinate is below q.
bool edwards_is_reduced(const EdwardsCurve* curve, const EdwardsPoint* point);

// These take reduced coordinates, with z not zero.
bool edwards_is_neutral(const EdwardsCurve* curve, const EdwardsPoint* point);
bool edwards_is_on_curve(const EdwardsCurve* curve, const EdwardsPoint* point);
// For a point of the curve: that r times it is the neutral point.
bool edwards_is_in_subgroup(const EdwardsCurve* curve, const EdwardsPoint* point);

// The reduced Tate pairing on the `edwards` block. Functions give 0, a driver's error code, or one
// of TateError. Each step is a profile region: tate.checks, tate.constants, tate.program (once),
// tate.device and tate.division.
#pragma once

#include "lib/pairing/edwards_curve.h"

typedef enum {
    TATE_NO_PROGRAM = 0x300,
    TATE_NOT_REDUCED,
    TATE_Z_IS_ZERO,
    TATE_OFF_CURVE,
    TATE_WRONG_ORDER,
    TATE_DEGENERATE,
} TateError;

typedef struct {
    const edwards_t* edwards;
    EdwardsCurve curve;
    bool is_loaded;  // Clear it after a wipe, or after loading another program.
} TateContext;

int tate_init(TateContext* context, const edwards_t* edwards);

// That the coordinates are reduced; unless `is_trusted`, also the curve and the order.
int tate_check_point(const TateContext* context, const EdwardsPoint* point, bool is_trusted);

// For valid points, of which Q has z = 1. The result is re + im i.
int tate_pair(TateContext* context, const EdwardsPoint* p, const EdwardsPoint* q, uint32_t* re,
              uint32_t* im);

// A result of these functions, as the end of a sentence.
const char* tate_error_text(int error);

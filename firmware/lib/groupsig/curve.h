// Points in software, in Jacobian coordinates over Montgomery forms.
#pragma once

#include "lib/groupsig/scheme.h"

typedef struct {
    MpMontgomery field;
    uint32_t a[GS_CURVE_LIMBS];
} GsCurveField;

typedef struct {
    uint32_t x[GS_CURVE_LIMBS];
    uint32_t y[GS_CURVE_LIMBS];
    uint32_t z[GS_CURVE_LIMBS];  // Zero for infinity.
} GsJacobian;

void gs_curve_init(GsCurveField* curve, const GsLevel* level);

// `point` is not infinity.
GsJacobian gs_curve_enter(const GsCurveField* curve, const GsPoint* point);
GsPoint gs_curve_leave(const GsCurveField* curve, const GsJacobian* point);

void gs_curve_add(const GsCurveField* curve, GsJacobian* sum, const GsJacobian* point);

// sum += [k]point, where k has as many limbs as p.
void gs_curve_add_multiple(const GsCurveField* curve, GsJacobian* sum, const uint32_t* k,
                           const GsPoint* point);

// The formulas are those of Cohen, Miyaji and Ono (1998), with their symbols.
#include "lib/groupsig/curve.h"

typedef uint32_t Element[GS_CURVE_LIMBS];

static void mul(const GsCurveField* curve, uint32_t* r, const uint32_t* a, const uint32_t* b) {
    mp_mont_mul(&curve->field, r, a, b);
}

static void add(const GsCurveField* curve, uint32_t* r, const uint32_t* a, const uint32_t* b) {
    mp_mod_add(r, a, b, curve->field.m, curve->field.n);
}

static void sub(const GsCurveField* curve, uint32_t* r, const uint32_t* a, const uint32_t* b) {
    mp_mod_sub(r, a, b, curve->field.m, curve->field.n);
}

void gs_curve_init(GsCurveField* curve, const GsLevel* level) {
    mp_mont_init(&curve->field, level->curve.p, MP_LIMBS(level->kq));
    mp_mont_enter(&curve->field, curve->a, level->curve.a);
}

GsJacobian gs_curve_enter(const GsCurveField* curve, const GsPoint* point) {
    GsJacobian result = {0};
    mp_mont_enter(&curve->field, result.x, point->x);
    mp_mont_enter(&curve->field, result.y, point->y);
    mp_copy(result.z, curve->field.one, curve->field.n);
    return result;
}

GsPoint gs_curve_leave(const GsCurveField* curve, const GsJacobian* point) {
    GsPoint result = {0};
    Element inverse;
    Element factor;
    mp_mont_leave(&curve->field, inverse, point->z);
    if (!mp_mod_inverse(inverse, inverse, curve->field.m, curve->field.n)) return result;
    mp_mont_enter(&curve->field, factor, inverse);
    mul(curve, inverse, inverse, factor);
    mul(curve, result.x, point->x, inverse);
    mul(curve, inverse, inverse, factor);
    mul(curve, result.y, point->y, inverse);
    return result;
}

static void twice(const GsCurveField* curve, GsJacobian* p) {
    Element m;
    Element s;
    Element t;
    mul(curve, m, p->z, p->z);
    mul(curve, m, m, m);
    mul(curve, m, m, curve->a);
    mul(curve, t, p->x, p->x);
    for (int i = 0; i < 3; i++) add(curve, m, m, t);
    add(curve, t, p->y, p->y);
    mul(curve, p->z, p->z, t);
    mul(curve, t, t, p->y);  // 2y^2
    mul(curve, s, t, p->x);
    add(curve, s, s, s);
    mul(curve, p->x, m, m);
    sub(curve, p->x, p->x, s);
    sub(curve, p->x, p->x, s);
    mul(curve, t, t, t);
    add(curve, t, t, t);  // 8y^4
    sub(curve, s, s, p->x);
    mul(curve, s, s, m);
    sub(curve, p->y, s, t);
}

// u = x z^2 and s = y z^3, with the other point's z.
static void cross(const GsCurveField* curve, uint32_t* u, uint32_t* s, const GsJacobian* point,
                  const uint32_t* z) {
    mul(curve, s, z, z);
    mul(curve, u, s, point->x);
    mul(curve, s, s, z);
    mul(curve, s, s, point->y);
}

void gs_curve_add(const GsCurveField* curve, GsJacobian* sum, const GsJacobian* point) {
    const size_t n = curve->field.n;
    if (mp_is_zero(point->z, n)) return;
    if (mp_is_zero(sum->z, n)) {
        *sum = *point;
        return;
    }
    Element u1;
    Element s1;
    Element h;
    Element r;
    Element t;
    cross(curve, u1, s1, sum, point->z);
    cross(curve, h, r, point, sum->z);
    sub(curve, h, h, u1);
    sub(curve, r, r, s1);
    if (mp_is_zero(h, n) && mp_is_zero(r, n)) {
        twice(curve, sum);
        return;
    }
    mul(curve, sum->z, sum->z, point->z);
    mul(curve, sum->z, sum->z, h);
    mul(curve, t, h, h);
    mul(curve, u1, u1, t);
    mul(curve, t, t, h);
    mul(curve, sum->x, r, r);
    sub(curve, sum->x, sum->x, t);
    sub(curve, sum->x, sum->x, u1);
    sub(curve, sum->x, sum->x, u1);
    sub(curve, u1, u1, sum->x);
    mul(curve, u1, u1, r);
    mul(curve, s1, s1, t);
    sub(curve, sum->y, u1, s1);
}

void gs_curve_add_multiple(const GsCurveField* curve, GsJacobian* sum, const uint32_t* k,
                           const GsPoint* point) {
    const GsJacobian base = gs_curve_enter(curve, point);
    GsJacobian multiple = {0};
    for (size_t bit = mp_bit_length(k, curve->field.n); bit-- > 0;) {
        twice(curve, &multiple);
        if (mp_bit(k, curve->field.n, bit) != 0) gs_curve_add(curve, &multiple, &base);
    }
    gs_curve_add(curve, sum, &multiple);
}

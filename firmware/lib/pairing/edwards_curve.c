// Projective coordinates can all be scaled alike, so plain residues serve as Montgomery forms.
// The group law is Bernstein and Lange's (Asiacrypt 2007), with their symbols. It is complete,
// since d = -1 is not a square.
#include "lib/pairing/edwards_curve.h"

typedef struct {
    unsigned level, bits, plus, minus, order_top, order_plus;
} Level;

static const Level levels[] = {
    {80, EDWARDS_BITS80, EDWARDS_PLUS80, EDWARDS_MINUS80, EDWARDS_ORDER_TOP80,
     EDWARDS_ORDER_PLUS80},
    {120, EDWARDS_BITS120, EDWARDS_PLUS120, EDWARDS_MINUS120, EDWARDS_ORDER_TOP120,
     EDWARDS_ORDER_PLUS120},
    {128, EDWARDS_BITS128, EDWARDS_PLUS128, EDWARDS_MINUS128, EDWARDS_ORDER_TOP128,
     EDWARDS_ORDER_PLUS128},
};

static void set_bit(uint32_t* number, unsigned index) {
    number[index / 32] |= 1U << (index % 32);
}

bool edwards_curve_init(EdwardsCurve* curve, unsigned level) {
    for (const Level* at = levels; at != levels + sizeof levels / sizeof *levels; ++at) {
        if (at->level != level) continue;
        const size_t n = MP_LIMBS(at->bits);
        EdwardsNumber q = {0};
        EdwardsNumber less = {1};
        set_bit(q, at->bits - 1);
        set_bit(q, at->plus);
        set_bit(less, at->minus);
        mp_sub(q, q, less, n);
        curve->order_top = at->order_top;
        curve->order_plus = at->order_plus;
        return mp_mont_init(&curve->field, q, n);
    }
    return false;
}

static void add(const MpMontgomery* fq, uint32_t* r, const uint32_t* a, const uint32_t* b) {
    mp_mod_add(r, a, b, fq->m, fq->n);
}

static void subtract(const MpMontgomery* fq, uint32_t* r, const uint32_t* a, const uint32_t* b) {
    mp_mod_sub(r, a, b, fq->m, fq->n);
}

static void double_point(const MpMontgomery* fq, EdwardsPoint* p) {
    EdwardsNumber b;
    EdwardsNumber e;
    EdwardsNumber j;
    mp_mont_mul(fq, b, p->x, p->y);
    add(fq, b, b, b);
    mp_mont_mul(fq, p->x, p->x, p->x);
    mp_mont_mul(fq, p->y, p->y, p->y);
    mp_mont_mul(fq, j, p->z, p->z);
    add(fq, e, p->x, p->y);
    add(fq, j, j, j);
    subtract(fq, j, e, j);
    subtract(fq, p->y, p->x, p->y);
    mp_mont_mul(fq, p->x, b, j);
    mp_mont_mul(fq, p->y, e, p->y);
    mp_mont_mul(fq, p->z, e, j);
}

static void add_point(const MpMontgomery* fq, EdwardsPoint* p, const EdwardsPoint* other) {
    EdwardsNumber a;
    EdwardsNumber c;
    EdwardsNumber d;
    EdwardsNumber f;
    EdwardsNumber g;
    mp_mont_mul(fq, a, p->z, other->z);
    mp_mont_mul(fq, c, p->x, other->x);
    mp_mont_mul(fq, d, p->y, other->y);
    mp_mont_mul(fq, f, p->x, other->y);
    mp_mont_mul(fq, g, p->y, other->x);
    add(fq, p->x, f, g);
    subtract(fq, p->y, d, c);
    mp_mont_mul(fq, c, c, d);
    mp_mont_mul(fq, d, a, a);
    add(fq, f, d, c);
    subtract(fq, g, d, c);
    mp_mont_mul(fq, p->x, p->x, a);
    mp_mont_mul(fq, p->x, p->x, f);
    mp_mont_mul(fq, p->y, p->y, a);
    mp_mont_mul(fq, p->y, p->y, g);
    mp_mont_mul(fq, p->z, f, g);
}

bool edwards_is_reduced(const EdwardsCurve* curve, const EdwardsPoint* point) {
    const MpMontgomery* fq = &curve->field;
    return mp_compare(point->x, fq->m, fq->n) < 0 && mp_compare(point->y, fq->m, fq->n) < 0 &&
           mp_compare(point->z, fq->m, fq->n) < 0;
}

bool edwards_is_neutral(const EdwardsCurve* curve, const EdwardsPoint* point) {
    const size_t n = curve->field.n;
    return mp_is_zero(point->x, n) && mp_compare(point->y, point->z, n) == 0;
}

// (x^2 + y^2 - z^2) z^2 + x^2 y^2 = 0.
bool edwards_is_on_curve(const EdwardsCurve* curve, const EdwardsPoint* point) {
    const MpMontgomery* fq = &curve->field;
    EdwardsPoint squares;
    EdwardsNumber sum;
    mp_mont_mul(fq, squares.x, point->x, point->x);
    mp_mont_mul(fq, squares.y, point->y, point->y);
    mp_mont_mul(fq, squares.z, point->z, point->z);
    add(fq, sum, squares.x, squares.y);
    subtract(fq, sum, sum, squares.z);
    mp_mont_mul(fq, sum, sum, squares.z);
    mp_mont_mul(fq, squares.x, squares.x, squares.y);
    add(fq, sum, sum, squares.x);
    return mp_is_zero(sum, fq->n);
}

bool edwards_is_in_subgroup(const EdwardsCurve* curve, const EdwardsPoint* point) {
    const MpMontgomery* fq = &curve->field;
    EdwardsPoint power = *point;
    EdwardsPoint sum = *point;
    mp_mod_negate(sum.x, sum.x, fq->m, fq->n);
    for (unsigned bit = 1; bit <= curve->order_top; ++bit) {
        double_point(fq, &power);
        if (bit == curve->order_plus || bit == curve->order_top) add_point(fq, &sum, &power);
    }
    return edwards_is_neutral(curve, &sum);
}

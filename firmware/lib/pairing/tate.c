#include "lib/pairing/tate.h"

#include "runtime/host.h"

#define INPUTS 6   // c1, c2, c3, and P.
#define OUTPUTS 4  // Ru and Rd.

int tate_init(TateContext* context, const edwards_t* edwards) {
    context->edwards = edwards;
    context->is_loaded = false;
    return edwards_curve_init(&context->curve, edwards->level) ? 0 : ACCEL_WRONG_BLOCK;
}

int tate_check_point(const TateContext* context, const EdwardsPoint* point, bool is_trusted) {
    const EdwardsCurve* curve = &context->curve;
    if (!edwards_is_reduced(curve, point)) return TATE_NOT_REDUCED;
    if (mp_is_zero(point->z, curve->field.n)) return TATE_Z_IS_ZERO;
    if (is_trusted) return 0;
    const ProfileRegion region = profile_begin("tate.checks");
    int error = edwards_is_on_curve(curve, point) ? 0 : TATE_OFF_CURVE;
    if (error == 0 && !edwards_is_in_subgroup(curve, point)) error = TATE_WRONG_ORDER;
    profile_end(region);
    return error;
}

static int load_program(TateContext* context) {
    if (context->is_loaded) return 0;
    const ProfileRegion region = profile_begin("tate.program");
    struct program program;
    const bool is_there = programs_find("edwards/tate", &program) == PROGRAMS_OK;
    const int error = is_there ? edwards_load(context->edwards, &program) : TATE_NO_PROGRAM;
    profile_end(region);
    context->is_loaded = error == 0;
    return error;
}

// c1 = xQ (yQ^2 + 1), c2 = yQ and c3 = yQ^2 carry the distortion map.
static void prepare_inputs(const MpMontgomery* fq, const EdwardsPoint* p, const EdwardsPoint* q,
                           uint32_t* inputs) {
    const size_t n = fq->n;
    uint32_t* c1 = inputs;
    uint32_t* c3 = inputs + 2 * n;
    mp_mod_mul(c3, q->y, q->y, fq->m, n);
    mp_mod_mul(c1, q->x, c3, fq->m, n);
    mp_mod_add(c1, c1, q->x, fq->m, n);
    mp_copy(inputs + n, q->y, n);
    mp_copy(inputs + 3 * n, p->x, n);
    mp_copy(inputs + 4 * n, p->y, n);
    mp_copy(inputs + 5 * n, p->z, n);
}

// Ru / Rd = Ru conj(Rd) / |Rd|^2. The Montgomery products' factors cancel in the quotient.
static int divide(const MpMontgomery* fq, const uint32_t* outputs, uint32_t* re, uint32_t* im) {
    const size_t n = fq->n;
    const uint32_t* up = outputs;
    const uint32_t* down = outputs + 2 * n;
    EdwardsNumber norm;
    EdwardsNumber term;
    mp_mont_mul(fq, norm, down, down);
    mp_mont_mul(fq, term, down + n, down + n);
    mp_mod_add(norm, norm, term, fq->m, n);
    if (!mp_mod_inverse(norm, norm, fq->m, n)) return TATE_DEGENERATE;
    mp_mont_enter(fq, norm, norm);

    mp_mont_mul(fq, re, up, down);
    mp_mont_mul(fq, term, up + n, down + n);
    mp_mod_add(re, re, term, fq->m, n);
    mp_mont_mul(fq, re, re, norm);
    mp_mont_mul(fq, im, up + n, down);
    mp_mont_mul(fq, term, up, down + n);
    mp_mod_sub(im, im, term, fq->m, n);
    mp_mont_mul(fq, im, im, norm);
    return 0;
}

int tate_pair(TateContext* context, const EdwardsPoint* p, const EdwardsPoint* q, uint32_t* re,
              uint32_t* im) {
    const MpMontgomery* fq = &context->curve.field;
    // The formulas would give 0 here.
    if (edwards_is_neutral(&context->curve, p) || edwards_is_neutral(&context->curve, q)) {
        mp_set_word(re, fq->n, 1);
        mp_zero(im, fq->n);
        return 0;
    }
    int error = load_program(context);
    if (error != 0) return error;

    uint32_t inputs[INPUTS * EDWARDS_MAX_PIECES];
    uint32_t outputs[OUTPUTS * EDWARDS_MAX_PIECES];
    ProfileRegion region = profile_begin("tate.constants");
    prepare_inputs(fq, p, q, inputs);
    profile_end(region);

    region = profile_begin("tate.device");
    error = edwards_start(context->edwards, &(edwards_job_t){inputs, INPUTS, outputs, OUTPUTS});
    if (error == 0) error = edwards_finish(context->edwards);
    profile_end(region);
    if (error != 0) return error;

    region = profile_begin("tate.division");
    error = divide(fq, outputs, re, im);
    profile_end(region);
    return error;
}

const char* tate_error_text(int error) {
    switch (error) {
        case TATE_NO_PROGRAM: return "has no program; is shared.size below 4 MiB?";
        case TATE_NOT_REDUCED: return "has a coordinate that is not reduced below q";
        case TATE_Z_IS_ZERO: return "has z = 0, which is no point";
        case TATE_OFF_CURVE: return "is not on the curve";
        case TATE_WRONG_ORDER: return "is not of order r";
        case TATE_DEGENERATE: return "gave zero: a trusted point is not valid";
        default: return accel_error_name(error);
    }
}

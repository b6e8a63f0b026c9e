#include "lib/groupsig/request.h"

static void put(GsRequest* request, const uint32_t* number, size_t limbs) {
    mp_copy(request->input + request->input_words, number, limbs);
    request->input_words += limbs;
}

static void put_point(GsRequest* request, const GsPoint* point) {
    static const uint32_t z[GS_CURVE_LIMBS] = {1};
    put(request, point->x, GS_CURVE_LIMBS);
    put(request, point->y, GS_CURVE_LIMBS);
    put(request, z, GS_CURVE_LIMBS);
}

// factor * number * R mod p: the EC core takes the curve's constants in Montgomery form.
static void put_scaled(GsRequest* request, const GsLevel* level, const uint32_t* number,
                       uint32_t factor) {
    const size_t n = MP_LIMBS(level->kq);
    uint32_t shifted[2 * GS_CURVE_LIMBS] = {0};
    uint32_t scaled[GS_CURVE_LIMBS];
    shifted[2 * n] = mp_add_product(shifted + n, number, n, factor);
    mp_mod(scaled, shifted, 2 * n + 1, level->curve.p, GS_CURVE_LIMBS);
    put(request, scaled, GS_CURVE_LIMBS);
}

static void put_public_key(GsRequest* request, const GsPublicKey* key) {
    const GsLevel* level = key->level;
    const size_t n = MP_LIMBS(level->kn);
    gs_lengths(level, request->input);
    request->input_words = 4;
    put(request, level->curve.p, GS_CURVE_LIMBS);
    put_scaled(request, level, level->curve.a, 1);
    put_scaled(request, level, level->curve.b, 3);
    put(request, level->curve.q, GS_CURVE_LIMBS);
    put_point(request, &level->curve.g);
    put_point(request, &key->h[0]);
    put_point(request, &key->h[1]);
    put(request, key->n, n);
    for (size_t i = 0; i < 3; i++) put(request, key->a[i], n);
    put(request, key->l, n);
    put(request, key->b, n);
    put(request, key->w, n);
}

void gs_pack_sign(GsRequest* request, const GsPublicKey* key, const GsMemberKey* member,
                  const GsRandomness* randomness) {
    const GsLevel* level = key->level;
    const uint32_t one = 1;
    uint32_t e[GS_LONG_LIMBS];
    gs_above_ke(level, e, &one, 1, member->e_prime, 2);
    put_public_key(request, key);
    put(request, member->x, MP_LIMBS(level->lambda));
    put(request, member->e_prime, 2);
    put(request, e, MP_LIMBS(level->ke + 1));
    put_point(request, &member->h);
    put(request, member->a, MP_LIMBS(level->kn));
    put(request, member->b, MP_LIMBS(level->kn));
    put(request, randomness->entropy, 3);
    request->seeded_words = request->input_words;
    for (size_t draw = 0; draw < GS_DRAWS; draw++) {
        static const uint32_t zero[GS_LONG_LIMBS];
        const uint32_t is_given = randomness->is_given[draw];
        const size_t bits = draw == GS_MU_ORDER ? 2 * level->kq : gs_draw_bits(level, draw);
        put(request, &is_given, 1);
        put(request, is_given != 0 ? randomness->given[draw] : zero, MP_LIMBS(bits + 1));
    }
    request->output_words = 6 * GS_CURVE_LIMBS + 2 * MP_LIMBS(level->kn) + 2 * MP_LIMBS(level->kq);
    for (size_t i = 0; i < GS_TAUS; i++) request->output_words += MP_LIMBS(level->tau_bits[i] + 1);
}

static const uint32_t* take(const uint32_t* output, uint32_t* number, size_t limbs) {
    mp_copy(number, output, limbs);
    return output + limbs;
}

void gs_unpack_sign(const GsRequest* request, const GsLevel* level, GsSignature* signature) {
    const size_t curve_limbs = MP_LIMBS(level->kq);
    const uint32_t* output = request->output;
    *signature = (GsSignature){0};
    for (size_t i = 0; i < 3; i++) {
        mp_copy(signature->e[i].x, output, curve_limbs);
        mp_copy(signature->e[i].y, output + GS_CURVE_LIMBS, curve_limbs);
        output += (size_t)2 * GS_CURVE_LIMBS;
    }
    output = take(output, signature->a_com, MP_LIMBS(level->kn));
    output = take(output, signature->b_com, MP_LIMBS(level->kn));
    output = take(output, signature->c, curve_limbs);
    for (size_t i = 0; i < GS_TAUS; i++) {
        output = take(output, signature->tau[i], MP_LIMBS(level->tau_bits[i] + 1));
    }
    take(output, signature->tau_order, curve_limbs);
}

void gs_pack_verify(GsRequest* request, const GsPublicKey* key, const GsSignature* signature) {
    const GsLevel* level = key->level;
    const size_t curve_limbs = MP_LIMBS(level->kq);
    uint32_t exponent[GS_LONG_LIMBS];
    gs_above_ke(level, exponent, signature->c, curve_limbs, signature->tau[GS_TAU_E],
                MP_LIMBS(level->tau_bits[GS_TAU_E]));
    put_public_key(request, key);
    for (size_t i = 0; i < 3; i++) put_point(request, &signature->e[i]);
    put(request, signature->a_com, MP_LIMBS(level->kn));
    put(request, signature->b_com, MP_LIMBS(level->kn));
    put(request, signature->c, curve_limbs);
    for (size_t i = 0; i < GS_TAUS; i++) {
        put(request, signature->tau[i], MP_LIMBS(level->tau_bits[i]));
    }
    put(request, signature->tau_order, curve_limbs);
    put(request, exponent, MP_LIMBS(level->kq + level->ke));
    request->output_words = curve_limbs + 2 * MP_LIMBS(level->kn);
}

// The outputs are c and the inverses of the powers of A_com and B_com. Such a power is a unit just
// when its base is, unless the exponent is zero.
GsVerdict gs_unpack_verify(const GsRequest* request, const GsPublicKey* key,
                           const GsSignature* signature) {
    const size_t curve_limbs = MP_LIMBS(key->level->kq);
    const size_t n = MP_LIMBS(key->level->kn);
    const uint32_t* inverses = request->output + curve_limbs;
    if (mp_is_zero(inverses, n) || mp_is_zero(inverses + n, n)) return GS_UNIT;
    if (mp_is_zero(signature->tau[GS_TAU_E], GS_LONG_LIMBS) && !gs_has_units(key, signature)) {
        return GS_UNIT;
    }
    return mp_compare(request->output, signature->c, curve_limbs) == 0 ? GS_VALID : GS_HASH;
}

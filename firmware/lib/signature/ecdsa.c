#include "lib/signature/ecdsa.h"

#include <string.h>

#include "lib/mp/mp.h"

enum { MAX_SCALAR_BYTES = 66, INNER_PAD = 0x36, OUTER_PAD = 0x5c };

/* The state of RFC 6979, 3.2, with its symbols. */
typedef struct {
    signer_t* signer;
    unsigned mode;
    unsigned qlen;
    int result; /* The first error. */
    uint8_t k[SHA2_MAX_DIGEST_BYTES];
    uint8_t v[SHA2_MAX_DIGEST_BYTES];
} nonces_t;

static unsigned hash_mode(ecc_curve_t curve) {
    if (curve == ECC_P256) return SHA2_MODE_SHA256;
    return curve == ECC_P384 ? SHA2_MODE_SHA384 : SHA2_MODE_SHA512;
}

static int select_curve(signer_t* signer, ecc_curve_t curve) {
    if (curve == ECC_ED25519) return ACCEL_ERROR_ARGUMENT;
    return ecc_select(&signer->ecc, curve);
}

/* No digest here is longer than its curve's order, so none is truncated. */
static int hash_message(signer_t* signer, ecc_curve_t curve, signer_piece_t message,
                        ecc_number_t* e) {
    uint8_t digest[SHA2_MAX_DIGEST_BYTES] = {0};
    const int result = signer_hash(signer, hash_mode(curve), &message, 1, digest);
    mp_from_bytes(e->limbs, ECC_LIMBS, digest, sha2_digest_bytes(hash_mode(curve)));
    return result;
}

static void hash_keyed(nonces_t* nonces, uint8_t pad, const uint8_t* first, signer_piece_t rest,
                       uint8_t* digest) {
    const size_t hlen = sha2_digest_bytes(nonces->mode);
    uint8_t block[SHA2_MAX_BLOCK_BYTES];
    memset(block, pad, sizeof block);
    for (size_t i = 0; i < hlen; ++i) block[i] ^= nonces->k[i];
    const signer_piece_t pieces[] = {{block, sha2_block_bytes(nonces->mode)}, {first, hlen}, rest};
    if (nonces->result == 0) {
        nonces->result = signer_hash(nonces->signer, nonces->mode, pieces, 3, digest);
    }
    signer_erase(block, sizeof block);
}

/* HMAC_K(V || rest) */
static void hmac(nonces_t* nonces, signer_piece_t rest, uint8_t* mac) {
    uint8_t inner[SHA2_MAX_DIGEST_BYTES];
    hash_keyed(nonces, INNER_PAD, nonces->v, rest, inner);
    hash_keyed(nonces, OUTER_PAD, inner, (signer_piece_t){0}, mac);
    signer_erase(inner, sizeof inner);
}

static void reseed(nonces_t* nonces, const uint8_t* seed, size_t bytes) {
    hmac(nonces, (signer_piece_t){seed, bytes}, nonces->k);
    hmac(nonces, (signer_piece_t){0}, nonces->v);
}

/* Steps b to g. */
static void begin_nonces(nonces_t* nonces, const ecc_number_t* d, const ecc_number_t* e) {
    const size_t rlen = (nonces->qlen + 7) / 8;
    ecc_number_t order = {0};
    ecc_number_t reduced;
    nonces->result = ecc_order(&nonces->signer->ecc, &order);
    if (mp_sub(reduced.limbs, e->limbs, order.limbs, ECC_LIMBS) != 0) reduced = *e;
    uint8_t seed[1 + 2 * MAX_SCALAR_BYTES];
    mp_to_bytes(seed + 1, rlen, d->limbs, ECC_LIMBS);
    mp_to_bytes(seed + 1 + rlen, rlen, reduced.limbs, ECC_LIMBS);
    memset(nonces->v, 1, sizeof nonces->v);
    for (seed[0] = 0; seed[0] < 2; ++seed[0]) reseed(nonces, seed, 1 + 2 * rlen);
    signer_erase(seed, sizeof seed);
}

/* Steps h.1 and h.2, and bits2int. */
static void next_nonce(nonces_t* nonces, ecc_number_t* k) {
    const size_t hlen = sha2_digest_bytes(nonces->mode);
    const size_t rlen = (nonces->qlen + 7) / 8;
    uint8_t t[2 * SHA2_MAX_DIGEST_BYTES];
    for (size_t filled = 0; filled < rlen; filled += hlen) {
        hmac(nonces, (signer_piece_t){0}, nonces->v);
        memcpy(t + filled, nonces->v, hlen);
    }
    mp_from_bytes(k->limbs, ECC_LIMBS, t, rlen);
    mp_shift_right(k->limbs, k->limbs, ECC_LIMBS, 8 * rlen - nonces->qlen);
    signer_erase(t, sizeof t);
}

static int sign_with(signer_t* signer, const ecc_number_t* d, const ecc_number_t* k,
                     const ecc_number_t* e, ecdsa_signature_t* signature) {
    const ecc_number_t* operands[] = {d, k, e};
    return signer_run(signer, ECC_IMAGE_SIGN, operands, 3, &signature->r, &signature->s);
}

static int sign_deterministically(signer_t* signer, ecc_curve_t curve, const ecc_number_t* d,
                                  const ecc_number_t* e, ecdsa_signature_t* signature) {
    nonces_t nonces = {.signer = signer, .mode = hash_mode(curve), .qlen = ecc_curve_bits(curve)};
    begin_nonces(&nonces, d, e);
    ecc_number_t k;
    int result = 0;
    for (;;) {
        next_nonce(&nonces, &k);
        result = nonces.result != 0 ? nonces.result : sign_with(signer, d, &k, e, signature);
        if (result != ECC_REJECTED(ECC_VERDICT_NONCE_RANGE) &&
            result != ECC_REJECTED(ECC_VERDICT_ZERO_SIGNATURE)) {
            break;
        }
        const uint8_t zero = 0;
        reseed(&nonces, &zero, 1); /* Step h.3. */
    }
    signer_erase(&nonces, sizeof nonces);
    signer_erase(&k, sizeof k);
    return result;
}

int ecdsa_keygen(signer_t* signer, ecc_curve_t curve, const ecc_number_t* d,
                 ecdsa_public_key_t* key) {
    const int result = select_curve(signer, curve);
    if (result != 0) return result;
    if (!ecc_fits(curve, d)) return ECC_REJECTED(ECC_VERDICT_KEY_RANGE);
    return signer_run(signer, ECC_IMAGE_KEYGEN, &d, 1, &key->x, &key->y);
}

int ecdsa_sign(signer_t* signer, ecc_curve_t curve, const ecc_number_t* d, const ecc_number_t* k,
               signer_piece_t message, ecdsa_signature_t* signature) {
    int result = select_curve(signer, curve);
    if (result != 0) return result;
    if (!ecc_fits(curve, d)) return ECC_REJECTED(ECC_VERDICT_KEY_RANGE);
    if (k != NULL && !ecc_fits(curve, k)) return ECC_REJECTED(ECC_VERDICT_NONCE_RANGE);
    ecc_number_t e;
    result = hash_message(signer, curve, message, &e);
    if (result != 0) return result;
    if (k != NULL) return sign_with(signer, d, k, &e, signature);
    return sign_deterministically(signer, curve, d, &e, signature);
}

int ecdsa_verify(signer_t* signer, ecc_curve_t curve, const ecdsa_public_key_t* key,
                 signer_piece_t message, const ecdsa_signature_t* signature) {
    int result = select_curve(signer, curve);
    if (result != 0) return result;
    if (!ecc_fits(curve, &key->x) || !ecc_fits(curve, &key->y)) {
        return ECC_REJECTED(ECC_VERDICT_BAD_POINT);
    }
    if (!ecc_fits(curve, &signature->r) || !ecc_fits(curve, &signature->s)) {
        return ECC_REJECTED(ECC_VERDICT_SIGNATURE_RANGE);
    }
    ecc_number_t e;
    result = hash_message(signer, curve, message, &e);
    if (result != 0) return result;
    const ecc_number_t* operands[] = {&key->x, &key->y, &e, &signature->r, &signature->s};
    return signer_run(signer, ECC_IMAGE_VERIFY, operands, SIGNER_COUNT(operands), NULL, NULL);
}

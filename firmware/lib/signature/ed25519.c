/* The symbols are those of RFC 8032, 5.1. */
#include "lib/signature/ed25519.h"

#include <string.h>

#include "lib/mp/mp.h"

enum { HALF = 32 };

typedef struct {
    ecc_number_t a;
    uint8_t prefix[HALF];
} expanded_t;

/* A 512-bit digest, as the block takes it. */
typedef struct {
    ecc_number_t low;
    ecc_number_t high;
} wide_t;

typedef struct {
    ecc_number_t y;
    ecc_number_t sign;
} encoded_t;

static void to_number(ecc_number_t* number, const uint8_t* bytes) {
    mp_from_bytes_le(number->limbs, ECC_LIMBS, bytes, HALF);
}

static encoded_t split(const uint8_t* bytes) {
    encoded_t point = {.sign = {{bytes[HALF - 1] >> 7}}};
    to_number(&point.y, bytes);
    point.y.limbs[7] &= 0x7fffffffU;
    return point;
}

static int hash_wide(signer_t* signer, const signer_piece_t* pieces, size_t count, wide_t* wide) {
    uint8_t digest[2 * HALF] = {0};
    const int result = signer_hash(signer, SHA2_MODE_SHA512, pieces, count, digest);
    to_number(&wide->low, digest);
    to_number(&wide->high, digest + HALF);
    signer_erase(digest, sizeof digest);
    return result;
}

static int challenge(signer_t* signer, const uint8_t* r, const uint8_t* public_key,
                     signer_piece_t message, wide_t* k) {
    const signer_piece_t pieces[] = {{r, HALF}, {public_key, HALF}, message};
    return hash_wide(signer, pieces, SIGNER_COUNT(pieces), k);
}

static int expand(signer_t* signer, const uint8_t* secret, expanded_t* key) {
    int result = ecc_select(&signer->ecc, ECC_ED25519);
    if (result != 0) return result;
    uint8_t h[2 * HALF] = {0};
    result = signer_hash(signer, SHA2_MODE_SHA512, &(signer_piece_t){secret, HALF}, 1, h);
    h[0] &= 0xf8;
    h[HALF - 1] = (h[HALF - 1] & 0x7f) | 0x40;
    to_number(&key->a, h);
    memcpy(key->prefix, h + HALF, HALF);
    signer_erase(h, sizeof h);
    return result;
}

static int encode_multiple(signer_t* signer, unsigned program, const ecc_number_t* const* scalar,
                           size_t count, uint8_t* bytes) {
    ecc_number_t x;
    ecc_number_t y;
    const int result = signer_run(signer, program, scalar, count, &x, &y);
    if (result != 0) return result;
    y.limbs[7] |= x.limbs[0] << 31;
    mp_to_bytes_le(bytes, HALF, y.limbs, ECC_LIMBS);
    return 0;
}

static int derive_public_key(signer_t* signer, const expanded_t* key, uint8_t* public_key) {
    const ecc_number_t* a = &key->a;
    return encode_multiple(signer, ECC_IMAGE_KEYGEN, &a, 1, public_key);
}

static int sign_expanded(signer_t* signer, const expanded_t* key, const uint8_t* public_key,
                         signer_piece_t message, uint8_t* signature) {
    wide_t r;
    wide_t k;
    ecc_number_t s;
    const signer_piece_t pieces[] = {{key->prefix, HALF}, message};
    const ecc_number_t* operands[] = {&r.low, &r.high, &k.low, &k.high, &key->a};
    int result = hash_wide(signer, pieces, SIGNER_COUNT(pieces), &r);
    if (result == 0) result = encode_multiple(signer, ECC_IMAGE_SIGN, operands, 2, signature);
    if (result == 0) result = challenge(signer, signature, public_key, message, &k);
    if (result == 0) {
        result = signer_run(signer, ECC_IMAGE_RESPOND, operands, SIGNER_COUNT(operands), &s, NULL);
    }
    if (result == 0) mp_to_bytes_le(signature + HALF, HALF, s.limbs, ECC_LIMBS);
    signer_erase(&r, sizeof r);
    return result;
}

int ed25519_keygen(signer_t* signer, const uint8_t* secret, uint8_t* public_key) {
    expanded_t key;
    int result = expand(signer, secret, &key);
    if (result == 0) result = derive_public_key(signer, &key, public_key);
    signer_erase(&key, sizeof key);
    return result;
}

int ed25519_sign(signer_t* signer, const uint8_t* secret, const uint8_t* public_key,
                 signer_piece_t message, uint8_t* signature) {
    expanded_t key;
    uint8_t derived[HALF];
    int result = expand(signer, secret, &key);
    if (result == 0) result = derive_public_key(signer, &key, derived);
    if (result == 0 && public_key != NULL && memcmp(public_key, derived, HALF) != 0) {
        result = ECC_WRONG_PUBLIC_KEY;
    }
    if (result == 0) result = sign_expanded(signer, &key, derived, message, signature);
    signer_erase(&key, sizeof key);
    return result;
}

int ed25519_sign_trusting(signer_t* signer, const uint8_t* secret, const uint8_t* public_key,
                          signer_piece_t message, uint8_t* signature) {
    if (public_key == NULL) return ACCEL_ERROR_ARGUMENT;
    expanded_t key;
    int result = expand(signer, secret, &key);
    if (result == 0) result = sign_expanded(signer, &key, public_key, message, signature);
    signer_erase(&key, sizeof key);
    return result;
}

int ed25519_verify(signer_t* signer, const uint8_t* public_key, signer_piece_t message,
                   const uint8_t* signature) {
    wide_t k;
    int result = ecc_select(&signer->ecc, ECC_ED25519);
    if (result == 0) result = challenge(signer, signature, public_key, message, &k);
    if (result != 0) return result;
    const encoded_t a = split(public_key);
    const encoded_t r = split(signature);
    ecc_number_t s;
    to_number(&s, signature + HALF);
    const ecc_number_t* operands[] = {&a.y, &a.sign, &r.y, &r.sign, &s, &k.low, &k.high};
    return signer_run(signer, ECC_IMAGE_VERIFY, operands, SIGNER_COUNT(operands), NULL, NULL);
}

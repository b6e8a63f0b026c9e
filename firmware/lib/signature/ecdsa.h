/* ECDSA (FIPS 186-4) on P-256 with SHA-256, P-384 with SHA-384 and P-521 with SHA-512. */
#pragma once

#include "lib/signature/signer.h"

typedef struct {
    ecc_number_t x;
    ecc_number_t y;
} ecdsa_public_key_t;

typedef struct {
    ecc_number_t r;
    ecc_number_t s;
} ecdsa_signature_t;

int ecdsa_keygen(signer_t* signer, ecc_curve_t curve, const ecc_number_t* d,
                 ecdsa_public_key_t* key);

/* With a null `k`, the nonce is that of RFC 6979. */
int ecdsa_sign(signer_t* signer, ecc_curve_t curve, const ecc_number_t* d, const ecc_number_t* k,
               signer_piece_t message, ecdsa_signature_t* signature);

/* Gives 0 for a valid signature, and a result with ecc_is_rejection() for an invalid one. */
int ecdsa_verify(signer_t* signer, ecc_curve_t curve, const ecdsa_public_key_t* key,
                 signer_piece_t message, const ecdsa_signature_t* signature);

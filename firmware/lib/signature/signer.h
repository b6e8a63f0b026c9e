/* The two blocks that ECDSA and Ed25519 run on. */
#pragma once

#include "drivers/ecc.h"
#include "drivers/sha2.h"

/* Open both before use. Functions that take a signer give the results of drivers/ecc.h. */
typedef struct {
    ecc_t ecc;
    accel_t sha2;
} signer_t;

typedef struct {
    const void* data;
    size_t bytes;
} signer_piece_t;

#define SIGNER_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The digest of the pieces, one after another. */
int signer_hash(signer_t* signer, unsigned mode, const signer_piece_t* pieces, size_t count,
                uint8_t* digest);

/* Starts a program of the selected curve and waits for it. */
int signer_run(signer_t* signer, unsigned program, const ecc_number_t* const* operands,
               size_t count, ecc_number_t* first, ecc_number_t* second);

/* Clears a secret in a way that the compiler cannot drop. */
void signer_erase(void* secret, size_t bytes);

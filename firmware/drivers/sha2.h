/* SHA-224, SHA-256, SHA-384 and SHA-512 on the `sha2` block.
 * Functions give 0 or an error code (drivers/accelerator.h). Data may have any alignment. */
#pragma once

#include <stddef.h>

#include "drivers/accelerator.h"
#include "models/sha2/sha2_regs.h"

#define SHA2_MAX_BLOCK_BYTES 128
#define SHA2_MAX_DIGEST_BYTES 64

/* `mode` is one of SHA2_MODE_*. */
size_t sha2_block_bytes(unsigned mode);
size_t sha2_digest_bytes(unsigned mode);

int sha2_open(accel_t* sha2, uintptr_t base);

/* ---- Whole messages ---- */

/* A message in progress. The block keeps nothing between calls, so many can share it, and a copy
 * made after HMAC's key block is a stored key state. */
typedef struct {
    const accel_t* sha2;
    unsigned mode;
    uint32_t blocks; /* Already in `state`. */
    size_t held_bytes;
    uint32_t state[SHA2_STATE_COUNT];
    uint8_t held[SHA2_MAX_BLOCK_BYTES];
} sha2_stream_t;

int sha2_begin(sha2_stream_t* stream, const accel_t* sha2, unsigned mode);
int sha2_update(sha2_stream_t* stream, const void* data, size_t bytes);
int sha2_end(sha2_stream_t* stream, void* digest);

int sha2_hash(const accel_t* sha2, unsigned mode, const void* data, size_t bytes, void* digest);

/* ---- Single jobs: start, feed, then accel_poll() or sha2_finish() ---- */

typedef struct {
    unsigned mode;
    const void* state;     /* A chaining value to go on from (32 or 64 bytes), or null. */
    uint32_t prior_blocks; /* The blocks that are in `state`. */
    uint32_t bytes;        /* Whole blocks, unless `is_last`. */
    bool is_last;
    bool requests_dma; /* Request line 2 asks for bursts of up to 16 words to SHA2_DATA. */
} sha2_job_t;

int sha2_start(const accel_t* sha2, const sha2_job_t* job);
/* Every piece but the job's last must be a multiple of 4 bytes long. */
void sha2_feed(const accel_t* sha2, const void* data, size_t bytes);
/* Waits, and copies the first `bytes` of the digest or chaining value, a multiple of 4. */
int sha2_finish(const accel_t* sha2, void* state, size_t bytes);

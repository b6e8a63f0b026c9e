#include <stdlib.h>
#include <string.h>

#include "firmware/drivers/sha2.h"
#include "firmware/lib/gateway/hardware.h"
#include "firmware/runtime/soc.h"

enum { BLOCK_BYTES = 64, DIGEST_BYTES = 32, INNER_PAD = 0x36, OUTER_PAD = 0x5c };

// For less than a block, setting up a channel costs more than it saves. Five list items of 4,080
// words cover the longest packet.
enum { MIN_DMA_BYTES = BLOCK_BYTES, DMA_ITEMS = 5 };

// The chaining values after HMAC's two key blocks.
typedef struct {
    uint32_t inner[DIGEST_BYTES / 4];
    uint32_t outer[DIGEST_BYTES / 4];
} Keys;

static accel_t sha2;
static dma_t* feeder;  // NULL: the CPU moves the data.
static unsigned burst_beats;

static bool sha2_offers(const Sa* sa, unsigned parts) {
    return parts == CRYPTO_MAC && sa->mac == MAC_HMAC_SHA256;
}

static bool hash_key_block(const Sa* sa, uint8_t pad, uint32_t* state) {
    uint8_t block[BLOCK_BYTES];
    memset(block, pad, sizeof block);
    for (size_t i = 0; i < sa->mac_key_bytes; i++) block[i] ^= sa->mac_key[i];
    if (sha2_start(&sha2, &(sha2_job_t){.mode = SHA2_MODE_SHA256, .bytes = BLOCK_BYTES}) != 0) {
        return false;
    }
    sha2_feed(&sha2, block, sizeof block);
    return sha2_finish(&sha2, state, DIGEST_BYTES) == 0;
}

static void* sha2_prepare(const Sa* sa, unsigned parts, Direction direction) {
    (void)parts;
    (void)direction;
    Keys* keys = malloc(sizeof *keys);
    if (keys != NULL && hash_key_block(sa, INNER_PAD, keys->inner) &&
        hash_key_block(sa, OUTER_PAD, keys->outer)) {
        return keys;
    }
    free(keys);
    return NULL;
}

static bool feed_by_dma(const uint8_t* words, uint32_t bytes) {
    dma_item_t items[DMA_ITEMS];
    const dma_transfer_t transfer = {
        .source = {(uintptr_t)words, DMA_NO_REQUEST, false},
        .destination = {SOC_SHA2_BASE + SHA2_DATA, SOC_DREQ_SHA2, true},
        .bytes = bytes,
        .beat_bytes = 4,
        .burst_beats = burst_beats,
        .items = items,
        .item_count = DMA_ITEMS,
    };
    return dma_start(feeder, CHANNEL_SHA2, &transfer) == 0 && dma_finish(feeder, CHANNEL_SHA2) == 0;
}

static bool resume(const uint32_t* state, uint32_t bytes, bool requests_dma) {
    const sha2_job_t job = {SHA2_MODE_SHA256, state, 1, bytes, true, requests_dma};
    return sha2_start(&sha2, &job) == 0;
}

static bool hash_inner(const Keys* keys, const CryptoJob* job, uint32_t* digest) {
    const uint32_t word_bytes = job->bytes & ~3U;
    const uint32_t odd_bytes = job->bytes % 4;
    const uint32_t tail_bytes = odd_bytes + (job->sa->has_esn ? sizeof job->suffix : 0);
    const bool uses_dma = feeder != NULL && word_bytes >= MIN_DMA_BYTES;
    if (!resume(keys->inner, word_bytes + tail_bytes, uses_dma)) return false;
    if (!uses_dma) {
        sha2_feed(&sha2, job->data, word_bytes);
    } else if (!feed_by_dma(job->data, word_bytes)) {
        return false;
    }
    uint8_t tail[8];
    memcpy(tail, job->data + word_bytes, odd_bytes);
    memcpy(tail + odd_bytes, job->suffix, sizeof job->suffix);
    sha2_feed(&sha2, tail, tail_bytes);
    return sha2_finish(&sha2, digest, DIGEST_BYTES) == 0;
}

static CryptoStatus sha2_hmac(const void* prepared, CryptoJob* job) {
    const Keys* keys = prepared;
    uint32_t digest[DIGEST_BYTES / 4];
    if (!hash_inner(keys, job, digest) || !resume(keys->outer, DIGEST_BYTES, false)) {
        return CRYPTO_FAILED;
    }
    sha2_feed(&sha2, digest, DIGEST_BYTES);
    return sha2_finish(&sha2, job->icv, job->sa->icv_bytes) == 0 ? CRYPTO_DONE : CRYPTO_FAILED;
}

const Backend* sha2_backend_open(const GatewayOptions* options, dma_t* dma) {
    static const Backend backend = {"sha2", sha2_offers, sha2_prepare, sha2_hmac, NULL, 0};
    feeder = options->path == PATH_PIO ? NULL : dma;
    burst_beats = options->burst_beats;
    if (sha2_open(&sha2, SOC_SHA2_BASE) != 0) return NULL;
    if (options->uses_interrupts) accel_sleep_while_waiting(&sha2, SOC_IRQ_SHA2);
    return &backend;
}

void sha2_backend_close(void) {
    accel_wipe(&sha2);
}

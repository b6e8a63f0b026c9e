#include "drivers/ipsec.h"

#include <string.h>

#include "runtime/soc.h"

_Static_assert(sizeof(ipsec_job_t) == IPSEC_DESCRIPTOR_BYTES, "a job is a descriptor");
_Static_assert(sizeof(ipsec_context_t) == IPSEC_CONTEXT_BYTES, "the block reads a context");

#define MAX_BLOCK_BYTES 128U

typedef uint32_t __attribute__((may_alias)) word_t;
typedef uint32_t __attribute__((may_alias, aligned(1))) unaligned_word_t;

static size_t block_bytes(unsigned core) {
    return (core & IPSEC_CORE_512) != 0 ? 128 : 64;
}

static size_t result_words(const ipsec_job_t* job) {
    return (job->command & IPSEC_COMMAND_RESULT_WORDS_MASK) >> IPSEC_COMMAND_RESULT_WORDS_SHIFT;
}

static bool has_output(const ipsec_job_t* job) {
    return (job->command & IPSEC_COMMAND_CIPHER_MASK) != 0;
}

// The stream is the whole 8-byte words that hold the message.
static word_t* stream_of(const ipsec_job_t* job) {
    return (word_t*)((uintptr_t)job->data & ~(uintptr_t)7);
}

static size_t stream_words(const ipsec_job_t* job) {
    return job->length == 0 ? 0 : ((uintptr_t)job->data % 8 + job->length + 7) / 8 * 2;
}

// Unlike memset, this cannot be dropped as a dead store.
static void erase(void* secret, size_t bytes) {
    memset(secret, 0, bytes);
    __asm__ volatile("" : : "r"(secret) : "memory");
}

// The block stays busy for a few cycles after it has marked the ring's last descriptor as done.
static bool is_free(const ipsec_t* ipsec) {
    if (accel_poll(&ipsec->block)) return true;
    return accel_poll(&ipsec->block);
}

int ipsec_open(ipsec_t* ipsec, uintptr_t base) {
    *ipsec = (ipsec_t){0};
    const int error = accel_open(&ipsec->block, base, IPSEC_ID_VALUE);
    if (error != 0) return error;
    ipsec->cores = accel_read(&ipsec->block, IPSEC_CORES);
    return ipsec_set_burst(ipsec, 16);
}

bool ipsec_has_core(const ipsec_t* ipsec, unsigned core) {
    if (core == IPSEC_CORE_256) return (ipsec->cores & IPSEC_CORES_HAS_256_MASK) != 0;
    return core == IPSEC_CORE_512 && (ipsec->cores & IPSEC_CORES_HAS_512_MASK) != 0;
}

int ipsec_set_burst(ipsec_t* ipsec, unsigned beats) {
    if (beats != 1 && beats != 4 && beats != 8 && beats != 16) return ACCEL_ERROR_ARGUMENT;
    if (!is_free(ipsec)) return ACCEL_ERROR_BUSY;
    ipsec->burst = beats;
    accel_write(&ipsec->block, IPSEC_BURST, beats - 1);
    return 0;
}

void ipsec_wipe(ipsec_t* ipsec) {
    accel_wipe(&ipsec->block);
    ipsec_forget_context(ipsec);
    ipsec->ring_depth = ipsec->submitted = ipsec->collected = 0;
}

// ---- Keys ----

int ipsec_set_cipher_key(ipsec_t* ipsec, ipsec_context_t* context, unsigned core,
                         const uint8_t* key) {
    if (!ipsec_has_core(ipsec, core)) return ACCEL_ERROR_COMMAND;
    const size_t key_bytes = block_bytes(core) / 4;
    memcpy(context->cipher_key, key, key_bytes);
    memcpy(context->nonce, key + key_bytes, sizeof context->nonce);
    ipsec_forget_context(ipsec);
    return 0;
}

static int hash(ipsec_t* ipsec, unsigned command, const uint8_t* data, size_t bytes,
                uint8_t* result) {
    const ipsec_job_t job = {
        .command = (uint16_t)command, .length = bytes, .data = (uint8_t*)data, .result = result};
    return ipsec_run_pio(ipsec, &job);
}

static int store_key_state(ipsec_t* ipsec, unsigned core, const uint8_t* key, uint8_t pad,
                           uint8_t* state) {
    const size_t bytes = block_bytes(core);
    _Alignas(8) uint8_t block[MAX_BLOCK_BYTES];
    for (size_t i = 0; i < bytes; ++i) block[i] = key[i] ^ pad;
    const unsigned command =
        core | IPSEC_MAC_KEY_STATE << IPSEC_COMMAND_MAC_SHIFT | IPSEC_RESULT_BYTES(bytes);
    const int error = hash(ipsec, command, block, bytes, state);
    erase(block, bytes);
    return error;
}

// RFC 2104, 2: a key that is longer than a block is hashed first.
int ipsec_set_mac_key(ipsec_t* ipsec, ipsec_context_t* context, unsigned core, unsigned mac,
                      const uint8_t* key, size_t key_bytes) {
    if (!ipsec_has_core(ipsec, core)) return ACCEL_ERROR_COMMAND;
    if (mac != IPSEC_HMAC_STORED && mac != IPSEC_HMAC_KEYED) return ACCEL_ERROR_COMMAND;
    if (!is_free(ipsec)) return ACCEL_ERROR_BUSY;
    const size_t bytes = block_bytes(core);
    uint8_t padded[MAX_BLOCK_BYTES] = {0};
    int error = 0;
    if (key_bytes > bytes) {
        error =
            hash(ipsec, core | IPSEC_HASH | IPSEC_RESULT_BYTES(bytes / 2), key, key_bytes, padded);
    } else {
        memcpy(padded, key, key_bytes);
    }
    if (error == 0 && mac == IPSEC_HMAC_KEYED) {
        memcpy(context->mac_key, padded, bytes);
    } else if (error == 0) {
        error = store_key_state(ipsec, core, padded, 0x36, context->mac_key);
        if (error == 0)
            error = store_key_state(ipsec, core, padded, 0x5c, context->mac_key + bytes);
    }
    erase(padded, bytes);
    ipsec_forget_context(ipsec);
    return error;
}

// ---- Jobs through the registers ----

static void write_words(const accel_t* block, uint32_t offset, const void* from, size_t bytes) {
    volatile uint32_t* to = accel_register(block, offset);
    const word_t* words = from;
#pragma GCC unroll 4
    for (size_t i = 0; i < bytes / 4; ++i) to[i] = words[i];
}

// The block checks the rest of the command before it takes any data.
static int start_job(ipsec_t* ipsec, const ipsec_job_t* job) {
    const accel_t* block = &ipsec->block;
    if (!ipsec_has_core(ipsec, job->command & IPSEC_CORE_512)) return ACCEL_ERROR_COMMAND;
    if (!ipsec_has_valid_lengths(job)) return ACCEL_ERROR_ARGUMENT;
    if (!is_free(ipsec)) return ACCEL_ERROR_BUSY;
    if (job->context != NULL && job->context != ipsec->loaded) {
        write_words(block, IPSEC_CIPHER_KEY, job->context, offsetof(ipsec_context_t, reserved));
        write_words(block, IPSEC_MAC_KEY, job->context->mac_key, 2 * block_bytes(job->command));
        ipsec->loaded = job->context;
    }
    accel_write(block, IPSEC_LENGTH, job->length);
    accel_write(block, IPSEC_PREFIX, job->prefix_bytes);
    accel_write(block, IPSEC_SKIP, (uintptr_t)job->data % 8);
    write_words(block, IPSEC_SUFFIX, job->suffix, sizeof job->suffix);
    write_words(block, IPSEC_IV, job->iv, sizeof job->iv);
    accel_start(block, job->command);
    return 0;
}

static int finish_job(const ipsec_t* ipsec, const ipsec_job_t* job) {
    const int error = accel_finish(&ipsec->block);
    if (error != 0) return error;
    const volatile uint32_t* from = accel_register(&ipsec->block, IPSEC_RESULT);
    unaligned_word_t* to = (unaligned_word_t*)job->result;
    for (size_t i = 0; i < result_words(job); ++i) to[i] = from[i];
    return 0;
}

// Returns early if the job has ended, which it does when the block refuses it.
static void move_words(const accel_t* block, word_t* stream, size_t words, size_t output_words) {
    volatile uint32_t* data_in = accel_register(block, IPSEC_DATA_IN);
    const volatile uint32_t* data_out = accel_register(block, IPSEC_DATA_OUT);
    const word_t* input = stream;
    word_t* output = stream;
    while (input != stream + words || output != stream + output_words) {
        const uint32_t fifo = accel_read(block, IPSEC_FIFO);
        if (fifo == 0 && accel_poll(block)) return;
        const word_t* input_end = input + (fifo & IPSEC_FIFO_ROOM_MASK);
        const word_t* output_end = output + (fifo >> IPSEC_FIFO_FILLED_SHIFT);
#pragma GCC unroll 8
        while (input != input_end) *data_in = *input++;
#pragma GCC unroll 8
        while (output != output_end) *output++ = *data_out;
    }
}

int ipsec_run_pio(ipsec_t* ipsec, const ipsec_job_t* job) {
    const int error = start_job(ipsec, job);
    if (error != 0) return error;
    const size_t words = stream_words(job);
    move_words(&ipsec->block, stream_of(job), words, has_output(job) ? words : 0);
    return finish_job(ipsec, job);
}

// An abort turns the ring off. It is empty, so it can simply be opened again.
static void cancel_dma(ipsec_t* ipsec, const ipsec_channels_t* channels) {
    dma_cancel(channels->dma, channels->input_channel);
    dma_cancel(channels->dma, channels->output_channel);
    accel_abort(&ipsec->block);
    if (ipsec->ring_depth != 0) ipsec_ring_open(ipsec, ipsec->ring, ipsec->ring_depth);
}

static int start_channels(const ipsec_t* ipsec, ipsec_channels_t* channels,
                          const ipsec_job_t* job) {
    const dma_end_t memory = {(uintptr_t)stream_of(job), DMA_NO_REQUEST, false};
    dma_transfer_t transfer = {
        .source = memory,
        .destination = {ipsec->block.base + IPSEC_DATA_IN, SOC_DREQ_IPSEC, true},
        .bytes = 4 * stream_words(job),
        .beat_bytes = 4,
        .burst_beats = ipsec->burst,
        .items = channels->input_items,
        .item_count = IPSEC_DMA_ITEMS,
    };
    if (transfer.bytes == 0) return 0;
    const int error = dma_start(channels->dma, channels->input_channel, &transfer);
    if (error != 0 || !has_output(job)) return error;
    transfer.source = (dma_end_t){ipsec->block.base + IPSEC_DATA_OUT, SOC_DREQ_IPSEC + 1, true};
    transfer.destination = memory;
    transfer.items = channels->output_items;
    return dma_start(channels->dma, channels->output_channel, &transfer);
}

int ipsec_start_dma(ipsec_t* ipsec, ipsec_channels_t* channels, const ipsec_job_t* job) {
    if (job->length > IPSEC_DMA_MAX_LENGTH || channels->input_channel == channels->output_channel ||
        channels->input_channel >= DMA_CHANNELS || channels->output_channel >= DMA_CHANNELS) {
        return ACCEL_ERROR_ARGUMENT;
    }
    if (!dma_poll(channels->dma, channels->input_channel) ||
        !dma_poll(channels->dma, channels->output_channel)) {
        return ACCEL_ERROR_BUSY;
    }
    const int error = start_job(ipsec, job);
    return error != 0 ? error : start_channels(ipsec, channels, job);
}

// A channel that fails leaves the block waiting for it, and a job that the block refuses leaves the
// channels waiting. A refusal comes at once, so after it only `dma` has news until the data is
// moved.
static int wait_for_channel(const ipsec_t* ipsec, const ipsec_channels_t* channels,
                            unsigned channel) {
    const dma_t* dma = channels->dma;
    const uint32_t ours = 1U << channels->input_channel | 1U << channels->output_channel;
    while (!dma_poll(dma, channel)) {
        if ((dma_failed_channels(dma) & ours) != 0) return ACCEL_ERROR_BUS;
        const int error = (int)accel_read(&ipsec->block, ACCEL_ERROR);
        if (error != 0) return error;
        if (dma->wait != NULL) dma->wait(dma->wait_context);
    }
    return dma_finish(dma, channel);
}

int ipsec_finish_dma(ipsec_t* ipsec, ipsec_channels_t* channels, const ipsec_job_t* job) {
    int error = 0;
    if (job->length != 0) error = wait_for_channel(ipsec, channels, channels->input_channel);
    if (error == 0 && job->length != 0 && has_output(job)) {
        error = wait_for_channel(ipsec, channels, channels->output_channel);
    }
    if (error == 0) error = finish_job(ipsec, job);
    if (error != 0) cancel_dma(ipsec, channels);
    return error;
}

#include "drivers/sha2.h"

#include <string.h>

size_t sha2_block_bytes(unsigned mode) {
    return mode >= SHA2_MODE_SHA384 ? 128 : 64;
}

size_t sha2_digest_bytes(unsigned mode) {
    static const uint8_t bytes[] = {28, 32, 48, 64};
    return mode <= SHA2_MODE_SHA512 ? bytes[mode] : 0;
}

static size_t state_bytes(unsigned mode) {
    return sha2_block_bytes(mode) / 2;
}

static uint32_t load_word(const uint8_t* bytes) {
    uint32_t word = 0;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

int sha2_open(accel_t* sha2, uintptr_t base) {
    return accel_open(sha2, base, SHA2_ID_VALUE);
}

int sha2_start(const accel_t* sha2, const sha2_job_t* job) {
    if (job->mode > SHA2_MODE_SHA512) return ACCEL_ERROR_COMMAND;
    const bool is_whole_blocks = job->bytes != 0 && job->bytes % sha2_block_bytes(job->mode) == 0;
    if (!job->is_last && !is_whole_blocks) return ACCEL_ERROR_ARGUMENT;
    if (!accel_poll(sha2)) return ACCEL_ERROR_BUSY;

    uint32_t command = job->mode | (job->is_last ? SHA2_OPTION_LAST : 0);
    if (job->state != NULL) {
        command |= SHA2_OPTION_RESUME;
        for (size_t at = 0; at < state_bytes(job->mode); at += 4) {
            accel_write(sha2, SHA2_STATE + at, load_word((const uint8_t*)job->state + at));
        }
    }
    accel_write(sha2, SHA2_LENGTH, job->bytes);
    accel_write(sha2, SHA2_PRIOR, job->prior_blocks);
    accel_write(sha2, SHA2_DMA, job->requests_dma);
    accel_start(sha2, command);
    return 0;
}

void sha2_feed(const accel_t* sha2, const void* data, size_t bytes) {
    volatile uint32_t* fifo = accel_register(sha2, SHA2_DATA);
    const uint8_t* next = data;
    while (bytes != 0) {
        uint32_t room = accel_read(sha2, SHA2_ROOM);
        for (; room != 0 && bytes >= 4; --room, next += 4, bytes -= 4) *fifo = load_word(next);
        if (room != 0 && bytes != 0) {
            uint32_t last_word = 0;
            memcpy(&last_word, next, bytes);
            *fifo = last_word;
            return;
        }
    }
}

int sha2_finish(const accel_t* sha2, void* state, size_t bytes) {
    if (bytes > SHA2_MAX_DIGEST_BYTES || bytes % 4 != 0) return ACCEL_ERROR_ARGUMENT;
    const int error = accel_finish(sha2);
    for (size_t at = 0; error == 0 && at < bytes; at += 4) {
        const uint32_t word = accel_read(sha2, SHA2_STATE + at);
        __builtin_memcpy((uint8_t*)state + at, &word, sizeof word);
    }
    return error;
}

static int run_job(const accel_t* sha2, const sha2_job_t* job, const void* data, void* result) {
    const int error = sha2_start(sha2, job);
    if (error != 0) return error;
    sha2_feed(sha2, data, job->bytes);
    const size_t bytes = job->is_last ? sha2_digest_bytes(job->mode) : state_bytes(job->mode);
    return sha2_finish(sha2, result, bytes);
}

int sha2_hash(const accel_t* sha2, unsigned mode, const void* data, size_t bytes, void* digest) {
    const sha2_job_t job = {.mode = mode, .bytes = bytes, .is_last = true};
    return run_job(sha2, &job, data, digest);
}

int sha2_begin(sha2_stream_t* stream, const accel_t* sha2, unsigned mode) {
    if (mode > SHA2_MODE_SHA512) return ACCEL_ERROR_COMMAND;
    *stream = (sha2_stream_t){.sha2 = sha2, .mode = mode};
    return 0;
}

/* With `digest` null, the bytes are whole blocks and the message goes on. */
static int absorb(sha2_stream_t* stream, const void* data, size_t bytes, void* digest) {
    const sha2_job_t job = {
        .mode = stream->mode,
        .state = stream->blocks != 0 ? stream->state : NULL,
        .prior_blocks = stream->blocks,
        .bytes = bytes,
        .is_last = digest != NULL,
    };
    stream->blocks += bytes / sha2_block_bytes(stream->mode);
    return run_job(stream->sha2, &job, data, digest != NULL ? digest : stream->state);
}

int sha2_update(sha2_stream_t* stream, const void* data, size_t bytes) {
    const size_t block_bytes = sha2_block_bytes(stream->mode);
    const uint8_t* next = data;
    int error = 0;
    while (bytes != 0 && error == 0) {
        size_t taken = bytes - bytes % block_bytes;
        if (stream->held_bytes == 0 && taken != 0) {
            error = absorb(stream, next, taken, NULL);
        } else {
            const size_t room = block_bytes - stream->held_bytes;
            taken = bytes < room ? bytes : room;
            memcpy(stream->held + stream->held_bytes, next, taken);
            stream->held_bytes = (stream->held_bytes + taken) % block_bytes;
            if (taken == room) error = absorb(stream, stream->held, block_bytes, NULL);
        }
        next += taken;
        bytes -= taken;
    }
    return error;
}

int sha2_end(sha2_stream_t* stream, void* digest) {
    if (digest == NULL) return ACCEL_ERROR_ARGUMENT;
    return absorb(stream, stream->held, stream->held_bytes, digest);
}

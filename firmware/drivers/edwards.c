#include "drivers/edwards.h"

#define OUTPUT_REQUEST 5
#define BURST_BEATS 16

int edwards_open(edwards_t* edwards, uintptr_t base, const dma_t* dma, unsigned channel) {
    if (dma == NULL || channel >= DMA_CHANNELS) return ACCEL_ERROR_ARGUMENT;
    const int error = accel_open(&edwards->block, base, EDWARDS_ID_VALUE);
    if (error != 0) return error;
    const unsigned level =
        accel_read(&edwards->block, EDWARDS_HARDWARE) & EDWARDS_HARDWARE_SECURITY_MASK;
    const unsigned bits = level == 80    ? EDWARDS_BITS80
                          : level == 120 ? EDWARDS_BITS120
                                         : EDWARDS_BITS128;
    edwards->dma = dma;
    edwards->channel = channel;
    edwards->level = level;
    edwards->pieces = (bits + 31) / 32;
    accel_write(&edwards->block, EDWARDS_DMA, EDWARDS_DMA_FROM_OUTPUT_MASK);
    return 0;
}

/* An idle block takes a word in every cycle, so this needs no flow control. */
static int send(const edwards_t* edwards, uint32_t offset, const uint32_t* words, size_t count) {
    if (count == 0) return 0;
    dma_item_t item; /* A full control store is longer than a channel's own count. */
    const dma_transfer_t transfer = {
        .source = {(uintptr_t)words, DMA_NO_REQUEST, false},
        .destination = {edwards->block.base + offset, DMA_NO_REQUEST, true},
        .bytes = 4 * count,
        .beat_bytes = 4,
        .burst_beats = BURST_BEATS,
        .items = &item,
        .item_count = 1,
    };
    const int error = dma_start(edwards->dma, edwards->channel, &transfer);
    return error != 0 ? error : dma_finish(edwards->dma, edwards->channel);
}

int edwards_load(const edwards_t* edwards, const struct program* program) {
    const size_t count = program->size_bytes / 4;
    if (program->words == NULL || count == 0 || count > EDWARDS_CONTROL_WORDS ||
        program->words[0] != accel_read(&edwards->block, EDWARDS_HARDWARE)) {
        return ACCEL_ERROR_PROGRAM;
    }
    if (!accel_poll(&edwards->block)) return ACCEL_ERROR_BUSY;
    accel_write(&edwards->block, EDWARDS_CODE_SIZE, 0);
    return send(edwards, EDWARDS_CODE, program->words, count);
}

int edwards_start(const edwards_t* edwards, const edwards_job_t* job) {
    if (job->inputs == NULL || job->input_count > EDWARDS_FIRST_RESULT || job->outputs == NULL ||
        job->output_count == 0 || job->output_count > EDWARDS_MEMORY_WORDS - EDWARDS_FIRST_RESULT) {
        return ACCEL_ERROR_ARGUMENT;
    }
    if (!accel_poll(&edwards->block)) return ACCEL_ERROR_BUSY;
    accel_write(&edwards->block, EDWARDS_ADDRESS, 0);
    const int error = send(edwards, EDWARDS_INPUT, job->inputs, job->input_count * edwards->pieces);
    if (error != 0) return error;
    accel_write(&edwards->block, EDWARDS_ADDRESS, EDWARDS_FIRST_RESULT);
    accel_start(&edwards->block, EDWARDS_OPERATION_RUN);

    /* The request line is low until the job ends. */
    const dma_transfer_t results = {
        .source = {edwards->block.base + EDWARDS_OUTPUT, OUTPUT_REQUEST, true},
        .destination = {(uintptr_t)job->outputs, DMA_NO_REQUEST, false},
        .bytes = 4 * job->output_count * edwards->pieces,
        .beat_bytes = 4,
        .burst_beats = BURST_BEATS,
    };
    const int refusal = dma_start(edwards->dma, edwards->channel, &results);
    if (refusal != 0) accel_abort(&edwards->block);
    return refusal;
}

int edwards_finish(const edwards_t* edwards) {
    const int job_error = accel_finish(&edwards->block);
    const int dma_error = dma_finish(edwards->dma, edwards->channel);
    return job_error != 0 ? job_error : dma_error;
}

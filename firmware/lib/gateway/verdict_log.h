// Counts verdicts and keeps them, as runs, so that they can be written after the measurement.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "firmware/lib/ipsec/verdict.h"

enum { VERDICT_LOG_RUNS = 1 << 17, VERDICT_LOG_MAX_RUN = 1 << 24 };

// Frames with consecutive numbers and one verdict.
typedef struct {
    uint32_t first_index;
    uint32_t count : 28;
    uint32_t verdict : 4;
} VerdictRun;

typedef struct {
    // The run that is still growing.
    uint32_t verdict;
    uint32_t first_index;
    uint32_t next_index;
    uint32_t counts[VERDICT_COUNT];  // Whole only once the log is closed.
    int file;                        // A descriptor, or -1.
    int error;                       // The errno of the first write that failed.
    uint32_t run_count;
    VerdictRun runs[VERDICT_LOG_RUNS];
} VerdictLog;

// With a NULL path the verdicts are only counted. A failure leaves `error` set.
bool verdict_log_open(VerdictLog* log, const char* path);
bool verdict_log_close(VerdictLog* log);

// Ends the present run. Returns false when the log is now full, and must be flushed.
bool verdict_log_start_run(VerdictLog* log, uint32_t index, Verdict verdict);

// `index` counts from 0. The result is that of verdict_log_start_run().
static inline bool verdict_log_add(VerdictLog* log, uint32_t index, Verdict verdict) {
    if (log->verdict != verdict || log->next_index != index || index % VERDICT_LOG_MAX_RUN == 0) {
        return verdict_log_start_run(log, index, verdict);
    }
    log->next_index = index + 1;
    return true;
}

// Writes one line `NUMBER VERDICT` a frame, and empties the log.
void verdict_log_flush(VerdictLog* log);

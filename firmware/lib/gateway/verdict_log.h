// Counts verdicts and keeps them, as runs, so that they can be written after the measurement.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "firmware/lib/ipsec/verdict.h"

enum { VERDICT_LOG_RUNS = 1 << 17 };

// Frames with consecutive numbers and one verdict.
typedef struct {
    uint32_t first_index;
    uint16_t count;
    uint16_t verdict;
} VerdictRun;

typedef struct {
    uint32_t counts[VERDICT_COUNT];
    int file;   // A descriptor, or -1.
    int error;  // The errno of the first write that failed.
    uint32_t run_count;
    VerdictRun runs[VERDICT_LOG_RUNS];
} VerdictLog;

// With a NULL path the verdicts are only counted. A failure leaves `error` set.
bool verdict_log_open(VerdictLog* log, const char* path);
bool verdict_log_close(VerdictLog* log);

// `index` counts from 0. Returns false when the log is now full, and must be flushed.
bool verdict_log_add(VerdictLog* log, uint32_t index, Verdict verdict);

// Writes one line `NUMBER VERDICT` a frame, and empties the log.
void verdict_log_flush(VerdictLog* log);

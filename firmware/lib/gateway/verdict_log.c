#include "firmware/lib/gateway/verdict_log.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 4096, MAX_LINE_BYTES = 32 };

bool verdict_log_open(VerdictLog* log, const char* path) {
    memset(log->counts, 0, sizeof log->counts);
    log->verdict = log->first_index = log->next_index = log->run_count = 0;
    log->file = path == NULL ? -1 : open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    log->error = path != NULL && log->file < 0 ? errno : 0;
    return path == NULL || log->file >= 0;
}

bool verdict_log_close(VerdictLog* log) {
    verdict_log_start_run(log, 0, VERDICT_OK);
    verdict_log_flush(log);
    if (log->file >= 0 && close(log->file) != 0 && log->error == 0) log->error = EIO;
    return log->error == 0;
}

bool verdict_log_start_run(VerdictLog* log, uint32_t index, Verdict verdict) {
    const uint32_t count = log->next_index - log->first_index;
    log->counts[log->verdict] += count;
    // This takes the same cycles with and without a file.
    log->runs[log->run_count] = (VerdictRun){log->first_index, count, log->verdict};
    log->run_count += log->file >= 0;
    log->verdict = verdict;
    log->first_index = index;
    log->next_index = index + 1;
    return log->run_count < VERDICT_LOG_RUNS;
}

// printf() would take several times the cycles of protecting the packet.
static char* append_line(char* text, uint32_t number, const char* verdict) {
    char digits[10];
    size_t count = 0;
    for (; number != 0; number /= 10) digits[count++] = (char)('0' + number % 10);
    while (count > 0) *text++ = digits[--count];
    *text++ = ' ';
    while (*verdict != '\0') *text++ = *verdict++;
    *text++ = '\n';
    return text;
}

static void write_chunk(VerdictLog* log, const char* chunk, const char* end) {
    if (log->error != 0 || end == chunk) return;
    errno = 0;
    if (write(log->file, chunk, (size_t)(end - chunk)) != end - chunk) {
        log->error = errno != 0 ? errno : EIO;
    }
}

void verdict_log_flush(VerdictLog* log) {
    char chunk[CHUNK_BYTES + MAX_LINE_BYTES];
    char* end = chunk;
    for (size_t i = 0; i < log->run_count; i++) {
        const VerdictRun* run = &log->runs[i];
        for (uint32_t frame = 1; frame <= run->count; frame++) {
            end = append_line(end, run->first_index + frame, verdict_name((Verdict)run->verdict));
            if (end < chunk + CHUNK_BYTES) continue;
            write_chunk(log, chunk, end);
            end = chunk;
        }
    }
    write_chunk(log, chunk, end);
    log->run_count = 0;
}

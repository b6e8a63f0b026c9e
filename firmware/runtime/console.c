// The standard streams, buffered by the line, and the end of the program.
#include <stdio.h>
#include <unistd.h>

#include "runtime/semihosting.h"

// The mode in which ":tt" is opened picks the stream.
enum { MODE_INPUT = 0, MODE_OUTPUT = 4, MODE_ERROR = 8 };
enum { ADP_STOPPED_APPLICATION_EXIT = 0x20026 };

typedef struct {
    struct __file file;
    uint32_t mode;
    int32_t handle;  // 0 until the first use.
    size_t used;
    char* buffer;
} Console;

enum { BUFFER_BYTES = 256 };

static uintptr_t handle_of(Console* console) {
    if (console->handle == 0) {
        const uintptr_t block[] = {(uintptr_t) ":tt", console->mode, 3};
        console->handle = semihosting_call(SYS_OPEN, (uintptr_t)block);
    }
    return (uintptr_t)console->handle;
}

static int console_flush(FILE* file) {
    Console* console = (Console*)file;
    if (console->used == 0) return 0;
    const uintptr_t block[] = {handle_of(console), (uintptr_t)console->buffer, console->used};
    console->used = 0;
    return semihosting_call(SYS_WRITE, (uintptr_t)block) == 0 ? 0 : EOF;
}

static int console_put(char c, FILE* file) {
    Console* console = (Console*)file;
    console->buffer[console->used++] = c;
    const bool is_due = c == '\n' || console->used == BUFFER_BYTES;
    if (is_due && console_flush(file) != 0) return _FDEV_ERR;
    return (unsigned char)c;
}

static int console_get(FILE* file) {
    console_flush(stdout);  // Shows a prompt that has no newline.
    unsigned char c = 0;
    const uintptr_t block[] = {handle_of((Console*)file), (uintptr_t)&c, 1};
    return semihosting_call(SYS_READ, (uintptr_t)block) == 0 ? c : _FDEV_EOF;
}

static char output_buffer[BUFFER_BYTES];
static char error_buffer[BUFFER_BYTES];

static Console input = {.file = FDEV_SETUP_STREAM(NULL, console_get, NULL, _FDEV_SETUP_READ),
                        .mode = MODE_INPUT};
static Console output = {
    .file = FDEV_SETUP_STREAM(console_put, NULL, console_flush, _FDEV_SETUP_WRITE),
    .mode = MODE_OUTPUT,
    .buffer = output_buffer};
static Console errors = {
    .file = FDEV_SETUP_STREAM(console_put, NULL, console_flush, _FDEV_SETUP_WRITE),
    .mode = MODE_ERROR,
    .buffer = error_buffer};

FILE* const stdin = &input.file;
FILE* const stdout = &output.file;
FILE* const stderr = &errors.file;

void _exit(int status) {
    console_flush(stdout);
    console_flush(stderr);
    const uintptr_t block[] = {ADP_STOPPED_APPLICATION_EXIT, (uintptr_t)status};
    for (;;) semihosting_call(SYS_EXIT_EXTENDED, (uintptr_t)block);
}

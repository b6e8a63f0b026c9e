#include "runtime/shared.h"

// From runtime/cryptovp.ld.
extern char link_shared_free[], link_shared_end[];

enum { ALIGNMENT = 64 };

static size_t used_bytes;

void* shared_alloc(size_t size) {
    const size_t free_bytes = (uintptr_t)link_shared_end - (uintptr_t)link_shared_free - used_bytes;
    if (size > free_bytes) return NULL;
    void* memory = link_shared_free + used_bytes;
    used_bytes += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return memory;
}

uintptr_t shared_mark(void) {
    return used_bytes;
}

void shared_release(uintptr_t mark) {
    if (mark < used_bytes) used_bytes = mark;
}

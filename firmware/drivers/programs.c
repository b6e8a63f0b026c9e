#include "drivers/programs.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/host.h"
#include "runtime/soc.h"

static enum programs_status open_slot(uintptr_t window, const struct programs_entry* entry,
                                      struct program* program) {
    const uint32_t last_offset = PROGRAMS_WINDOW_BYTES - sizeof(struct programs_slot);
    const uint32_t offset = entry->slot_offset;
    if (offset > last_offset || offset % sizeof(uint32_t) != 0) {
        return PROGRAMS_UNUSABLE;
    }
    const struct programs_slot* slot = (const struct programs_slot*)(window + offset);
    const uint32_t size_bytes = slot->size_bytes;
    if (size_bytes == 0 || size_bytes > last_offset - offset) {
        return PROGRAMS_UNUSABLE;
    }
    program->words = (const uint32_t*)(slot + 1);
    program->size_bytes = size_bytes;
    return PROGRAMS_OK;
}

enum programs_status programs_find_in(uintptr_t window, const char* name, struct program* program) {
    const struct programs_header* header = (const struct programs_header*)window;
    if (header->magic != PROGRAMS_MAGIC) {
        return PROGRAMS_NO_DIRECTORY;
    }
    if (header->version != PROGRAMS_VERSION) {
        return PROGRAMS_WRONG_VERSION;
    }
    const uint32_t count = header->entry_count;
    if (count > PROGRAMS_MAX_ENTRIES) {
        return PROGRAMS_NO_DIRECTORY;
    }
    const struct programs_entry* entries = (const struct programs_entry*)(header + 1);
    for (uint32_t i = 0; i < count; ++i) {
        if (strncmp(entries[i].name, name, PROGRAMS_NAME_BYTES) == 0) {
            return open_slot(window, &entries[i], program);
        }
    }
    return PROGRAMS_NOT_FOUND;
}

static uint32_t setting_or(const char* name, uint32_t fallback) {
    char text[24];
    return host_setting(name, text, sizeof text) ? strtoul(text, NULL, 0) : fallback;
}

enum programs_status programs_find(const char* name, struct program* program) {
    static uintptr_t end_of_shared;
    if (end_of_shared == 0) {
        const uint32_t size = setting_or("shared.size", SOC_SHARED_SIZE);
        if (size < PROGRAMS_WINDOW_BYTES) return PROGRAMS_NO_WINDOW;
        end_of_shared = setting_or("shared.base", SOC_SHARED_BASE) + size;
    }
    return programs_find_in(end_of_shared - PROGRAMS_WINDOW_BYTES, name, program);
}

const char* programs_status_name(enum programs_status status) {
    switch (status) {
        case PROGRAMS_OK: return "ok";
        case PROGRAMS_NO_DIRECTORY: return "no-program-directory";
        case PROGRAMS_WRONG_VERSION: return "program-directory-of-another-version";
        case PROGRAMS_NOT_FOUND: return "no-program-for-this-block";
        case PROGRAMS_NO_WINDOW: return "shared.size-is-below-4-MiB";
        default: return "unusable-program";
    }
}

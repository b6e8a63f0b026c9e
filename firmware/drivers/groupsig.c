#include "drivers/groupsig.h"

enum {
    FIRST_ENTRY = 2,  // After the format and the hardware.
    MOST_SLOTS = 32768,
    CAUSES = ACCEL_IRQ_STATUS_DONE_MASK | ACCEL_IRQ_STATUS_ERROR_MASK | GROUPSIG_IRQ_COMPLETED,
};

static void empty_queue(groupsig_t* device) {
    for (uint32_t slot = 0; slot < device->ring_slots; slot++) {
        device->ring[slot].words[GROUPSIG_DESCRIPTOR_DONE] = 1;
    }
    device->submitted = 0;
    device->seen_completed = 0;
}

int groupsig_open(groupsig_t* device, uintptr_t base, const struct program* programs,
                  groupsig_descriptor_t* ring, uint32_t ring_slots) {
    const uint32_t words = programs->size_bytes / 4;
    if (ring == NULL || ring_slots == 0 || ring_slots > MOST_SLOTS ||
        (ring_slots & (ring_slots - 1)) != 0 || words <= FIRST_ENTRY + GROUPSIG_VERIFY_HIGH ||
        words > GROUPSIG_CONTROL_WORDS) {
        return ACCEL_ERROR_ARGUMENT;
    }
    *device = (groupsig_t){.programs = programs->words, .ring = ring, .ring_slots = ring_slots};
    const int error = accel_open(&device->block, base, GROUPSIG_ID_VALUE);
    if (error != 0) return error;
    empty_queue(device);
    accel_write(&device->block, GROUPSIG_QUEUE_ADDRESS, (uintptr_t)ring);
    accel_write(&device->block, GROUPSIG_QUEUE_MASK, ring_slots - 1);
    accel_write(&device->block, GROUPSIG_PROGRAM_ADDRESS, (uintptr_t)programs->words);
    accel_write(&device->block, GROUPSIG_PROGRAM_WORDS, words);
    accel_start(&device->block, GROUPSIG_OPERATION_LOAD);
    return accel_finish(&device->block);
}

void groupsig_sleep_while_waiting(groupsig_t* device, unsigned irq) {
    accel_sleep_while_waiting(&device->block, irq);
    accel_write(&device->block, ACCEL_IRQ_ENABLE, CAUSES);
}

bool groupsig_is_server(const groupsig_t* device) {
    return (accel_read(&device->block, GROUPSIG_HARDWARE) & GROUPSIG_HARDWARE_SERVER_MASK) != 0;
}

static bool suits_program(const groupsig_t* device, const groupsig_request_t* request) {
    if ((unsigned)request->program > GROUPSIG_VERIFY_HIGH) return false;
    const uint32_t sizes = device->programs[device->programs[FIRST_ENTRY + request->program]];
    const uintptr_t addresses =
        (uintptr_t)request->input | (uintptr_t)request->output | (uintptr_t)request->message;
    return request->input_words == (sizes & 0xffffU) && request->output_words == sizes >> 16 &&
           addresses % 4 == 0;
}

int groupsig_start(groupsig_t* device, const groupsig_request_t* request,
                   const groupsig_descriptor_t** ticket) {
    if (!suits_program(device, request)) return ACCEL_ERROR_ARGUMENT;
    groupsig_descriptor_t* slot = &device->ring[device->submitted & (device->ring_slots - 1)];
    if (!groupsig_poll(slot)) return ACCEL_ERROR_FIFO;
    slot->words[GROUPSIG_DESCRIPTOR_ENTRY] = device->programs[FIRST_ENTRY + request->program];
    slot->words[GROUPSIG_DESCRIPTOR_INPUT] = (uintptr_t)request->input;
    slot->words[GROUPSIG_DESCRIPTOR_OUTPUT] = (uintptr_t)request->output;
    slot->words[GROUPSIG_DESCRIPTOR_MESSAGE] = (uintptr_t)request->message;
    slot->words[GROUPSIG_DESCRIPTOR_MESSAGE_BYTES] = request->message_bytes;
    slot->words[GROUPSIG_DESCRIPTOR_DONE] = 0;
    *ticket = slot;
    accel_write(&device->block, GROUPSIG_SUBMITTED, ++device->submitted);
    // A start would clear an error that groupsig_wait() has yet to report.
    const uint32_t status = accel_read(&device->block, ACCEL_STATUS);
    if ((status & (ACCEL_STATUS_BUSY_MASK | ACCEL_STATUS_ERROR_MASK)) == 0) {
        accel_start(&device->block, GROUPSIG_OPERATION_SERVE);
    }
    return 0;
}

int groupsig_wait(groupsig_t* device) {
    const accel_t* block = &device->block;
    for (;;) {
        if (block->wait != NULL) accel_write(block, ACCEL_IRQ_STATUS, CAUSES);
        const bool is_idle = accel_poll(block);
        const int error = is_idle ? (int)accel_read(block, ACCEL_ERROR) : 0;
        if (error != 0) {
            accel_abort(block);
            empty_queue(device);
            return error;
        }
        const uint16_t completed = (uint16_t)accel_read(block, GROUPSIG_COMPLETED);
        // The job may have been ending just as the last request was queued.
        if (is_idle && completed != device->submitted) accel_start(block, GROUPSIG_OPERATION_SERVE);
        if (completed != device->seen_completed || completed == device->submitted) {
            device->seen_completed = completed;
            return 0;
        }
        if (block->wait != NULL) block->wait(block->wait_context);
    }
}

int groupsig_finish(groupsig_t* device, const groupsig_descriptor_t* ticket) {
    int error = 0;
    while (error == 0 && !groupsig_poll(ticket)) error = groupsig_wait(device);
    return error;
}

void groupsig_wipe(groupsig_t* device) {
    accel_wipe(&device->block);
    empty_queue(device);
}

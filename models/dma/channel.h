// One channel of the DMA controller: what it may do next, and what a finished step changes.
#pragma once

#include <array>
#include <cstdint>

#include "models/dma/dma_regs.h"

namespace cryptovp::dma {

// Request lines, a bit for each.
struct Requests {
    uint32_t burst = 0;
    uint32_t single = 0;
};

// One command of the master port: a burst, or at most 16 beats of a longer one.
struct Step {
    enum Kind : uint8_t { none, read, write, refuse };
    Kind kind = none;
    uint32_t address = 0;
    uint32_t beats = 0;
    uint32_t beat_bytes = 0;
    bool is_fixed = false;
    uint32_t beats_granted = 0;  // Of the whole burst, from this step on.
    Requests served;             // The request that the step answers, if it begins a burst.
};

// The first four registers of a channel, and an item of a linked list.
struct Item {
    uint32_t source = 0;
    uint32_t destination = 0;
    uint32_t next = 0;
    uint32_t control = 0;
};

class Channel {
public:
    using Buffer = std::array<uint8_t, DMA_FIFO_BYTES>;

    Item item;
    uint32_t config = 0;

    bool is_enabled() const { return (config & DMA_CHANNEL_CONFIG_ENABLE_MASK) != 0; }
    bool holds_data() const { return held_bytes_ != 0 || source_beats_ != 0; }
    bool is_item_done() const { return size() == 0 && held_bytes_ == 0; }

    // Why the transfer is impossible, or null.
    const char* fault() const;

    // Reading comes first, as long as a whole step fits into the FIFO.
    Step plan(const Requests& requests) const;

    // The FIFO's bytes, the oldest first.
    const Buffer& fifo() const { return fifo_; }
    void finish_read(const Step& step, const Buffer& data);
    void finish_write(const Step& step);

    // Forgets the FIFO's data and any burst under way.
    void flush();

private:
    uint32_t size() const { return item.control & DMA_CHANNEL_CONTROL_SIZE_MASK; }
    Step plan_read(const Requests& requests) const;
    Step plan_write(const Requests& requests) const;

    Buffer fifo_{};
    uint32_t held_bytes_ = 0;
    uint32_t source_beats_ = 0;  // Left of the burst under way at each end.
    uint32_t destination_beats_ = 0;
};

}  // namespace cryptovp::dma

// Arm's CMSDK APB UART.
#pragma once

#include "models/core/block.h"

namespace cryptovp::uart {

// The other end of the serial line. The base class is silent and deaf.
class Terminal {
public:
    static constexpr int nothing_yet = -1;
    static constexpr int ended = -2;

    virtual ~Terminal() = default;
    virtual void put(uint8_t /*byte*/) {}
    // The next byte, or one of the values above. With `may_block`, nothing else in the system is
    // due, so waiting for input delays nothing.
    virtual int get(bool /*may_block*/) { return ended; }
};

// `terminal` outlives the model.
BlockType block_type(Terminal& terminal);

}  // namespace cryptovp::uart

#pragma once

#include "models/core/bus/bus_command.h"

namespace cryptovp {

// A read of `bytes`, in beats as wide as the address, the length and the port allow.
inline BusCommand widest_beats(Address address, uint32_t bytes, uint32_t port_bytes,
                               Traffic traffic) {
    const int size = __builtin_ctz(address | bytes | port_bytes);
    BusCommand command;
    command.address = address;
    command.beat_bytes = static_cast<uint8_t>(1U << size);
    command.beats = bytes >> size;
    command.traffic = traffic;
    return command;
}

}  // namespace cryptovp

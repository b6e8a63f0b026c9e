// Seeded programs that use every class of encoding, never fault, and always end.
#pragma once

#include <cstdint>

#include "tests/models/cpu/rig.h"

namespace cryptovp::cpu::test {

// Offsets in each of the three memories.
constexpr std::uint32_t program_offset = 0x1000;
constexpr std::uint32_t data_offset = 0x8000;
constexpr std::uint32_t data_size = 0x4000;

// The program loops, and pushes its registers and flags every few instructions, so that the stack
// shows a wrong result even if it is overwritten. Its last halfword is BKPT 0xAB.
Halfwords random_program(std::uint32_t seed, std::uint32_t origin, CoreType core);

}  // namespace cryptovp::cpu::test

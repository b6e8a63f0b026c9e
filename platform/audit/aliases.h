// The addresses at which firmware can read one and the same bytes.
#pragma once

#include <vector>

#include "models/cpu/cpu_types.h"
#include "models/memory/memory.h"

namespace cryptovp::audit {

// `bytes` itself, and its places in the memories' aliases and in the bit-band alias of SRAM.
std::vector<cpu::AddressRange> views_of(cpu::AddressRange bytes,
                                        const std::vector<MemorySpec>& memories);

}  // namespace cryptovp::audit

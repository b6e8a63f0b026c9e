// What a core computes, on the part of its SRAM that the local bus reaches.
#pragma once

#include <cstdint>
#include <vector>

#include "models/groupsig/program.h"

namespace cryptovp::groupsig {

class Core {
public:
    explicit Core(Pool pool) : sram_(window_words(pool)) {}

    Words& sram() { return sram_; }
    // The operation is valid. Operands outside its domain give some result, never a failure.
    void run(const Operation& operation);
    uint64_t hashed_bytes() const { return hashed_.size(); }
    void wipe();

private:
    void hash(const Operation& operation);

    Words sram_;
    std::vector<uint8_t> hashed_;
};

}  // namespace cryptovp::groupsig

#pragma once

#include <map>

#include "models/core/block.h"
#include "platform/soc/configuration.h"

namespace cryptovp {

// A slave with no behaviour: words read as the settings say, and writes are kept or dropped.
class Stub final : public Block, private SlaveLink {
public:
    explicit Stub(const StubSpec& spec) : spec_(spec), words_(spec.values) {}

    SlaveLink& slave_link() override { return *this; }
    void reset() override { words_ = spec_.values; }

private:
    Reply data_phase(Beat& beat) override;
    bool debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) override;

    StubSpec spec_;
    std::map<std::uint32_t, std::uint32_t> words_;  // By offset, where they differ from `value`.
};

}  // namespace cryptovp

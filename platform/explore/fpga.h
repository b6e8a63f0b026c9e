// Places and routes one module of a design on an iCE40, for its clock.
#pragma once

#include <optional>
#include <string>

#include "platform/explore/design.h"
#include "platform/explore/option_search.h"
#include "platform/explore/storage.h"

namespace cryptovp::explore {

// A unit has far more ports than the chip has pins, so it sits between two shift registers.
class Fpga {
public:
    static constexpr const char* device = "iCE40 HX8K";
    static constexpr std::uint64_t device_cells = 7680;

    // `unit` is a module's name or title; empty means the top. Throws UsageError.
    Fpga(const Design& design, const std::string& unit, const Tool& yosys);

    const std::string& unit() const { return unit_; }
    const std::string& version() const { return version_; }
    std::uint64_t harness_bits() const { return harness_bits_; }

    std::optional<Routed> implement(const Attempt& attempt);
    const std::string& last_complaint() const { return last_complaint_; }

private:
    std::string synthesised(Target target);

    const Tool& yosys_;
    Tool nextpnr_{"nextpnr-ice40", "nextpnr-ice40"};
    ScratchFolder scratch_;
    std::string version_;
    std::string unit_;
    std::uint64_t harness_bits_ = 0;
    std::string last_complaint_;
};

}  // namespace cryptovp::explore

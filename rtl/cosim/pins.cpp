#include "rtl/cosim/pins.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <utility>

#include "models/core/bytes.h"
#include "models/core/errors.h"

namespace cryptovp {
namespace {

std::vector<std::string> spellings(const std::string& name) {
    if (name == "clk_i") return {name, "hclk", "clk"};
    if (name == "rst_ni") return {name, "hresetn", "rst_n", "resetn"};
    return {name, name.substr(0, name.size() - 2)};
}

}  // namespace

uint64_t Pin::element(unsigned index, unsigned element_bits) const {
    const unsigned first_bit = index * element_bits;
    if (first_bit >= bits_) return 0;
    const uint8_t* bytes = static_cast<uint8_t*>(data_) + first_bit / 8;
    if (element_bits >= 8) return load_little_endian(bytes, element_bits / 8);
    return *bytes >> (first_bit % 8) & ((1U << element_bits) - 1);
}

void Pin::set_element(unsigned index, unsigned element_bits, uint64_t value) {
    const unsigned first_bit = index * element_bits;
    uint8_t* bytes = static_cast<uint8_t*>(data_) + first_bit / 8;
    if (element_bits >= 8) {
        store_little_endian(bytes, element_bits / 8, value);
        return;
    }
    const unsigned mask = ((1U << element_bits) - 1) << (first_bit % 8);
    *bytes = static_cast<uint8_t>((*bytes & ~mask) | (value << (first_bit % 8) & mask));
}

Pins::Pins(std::string block, RtlModel& model, PortNames names)
    : block_(std::move(block)), ports_(model.ports()), names_(std::move(names)) {
    for (const auto& [ours, theirs] : names_) {
        if (find(ours) != nullptr) continue;
        throw UsageError(fmt::format("{}: {} is mapped to '{}', but the RTL's ports are {}", block_,
                                     ours, theirs, port_list()));
    }
}

const RtlPort* Pins::find(const std::string& name) const {
    const auto mapped = names_.find(name);
    const bool is_mapped = mapped != names_.end();
    for (const std::string& spelling : is_mapped ? std::vector{mapped->second} : spellings(name)) {
        const auto port = std::find_if(ports_.begin(), ports_.end(), [&](const RtlPort& each) {
            return strcasecmp(each.name, spelling.c_str()) == 0;
        });
        if (port != ports_.end()) return &*port;
    }
    return nullptr;
}

Pin Pins::optional(const std::string& name, uint64_t absent_value) const {
    const RtlPort* port = find(name);
    if (port == nullptr) return Pin(absent_value);
    const bool should_be_input = name.back() == 'i';
    if (port->is_input != should_be_input) {
        throw UsageError(fmt::format("{}: the port {} stands for {}, so it must be an {}", block_,
                                     port->name, name, should_be_input ? "input" : "output"));
    }
    return Pin(*port);
}

Pin Pins::required(const std::string& name) const {
    Pin pin = optional(name);
    if (pin.exists()) return pin;
    throw UsageError(fmt::format("{}: the RTL has no port {}; map one of these to it: {}", block_,
                                 name, port_list()));
}

std::string Pins::port_list() const {
    std::vector<std::string> names;
    names.reserve(ports_.size());
    for (const RtlPort& port : ports_) names.emplace_back(port.name);
    return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace cryptovp

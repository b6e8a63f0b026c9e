// The ports of a Verilated design, found by name.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "rtl/cosim/rtl_model.h"

namespace cryptovp {

// A port that the design may lack: then it reads as `absent_value` and ignores writes.
class Pin {
public:
    explicit Pin(uint64_t absent_value = 0) : absent_value_(absent_value) {}
    explicit Pin(const RtlPort& port) : data_(port.data), bits_(port.bits) {}

    bool exists() const { return bits_ != 0; }
    unsigned bits() const { return bits_; }
    bool is_high() const { return get() != 0; }

    // For ports of up to 64 bits.
    uint64_t get() const {
        if (bits_ <= 8) return bits_ == 0 ? absent_value_ : *static_cast<uint8_t*>(data_);
        if (bits_ <= 16) return *static_cast<uint16_t*>(data_);
        return bits_ <= 32 ? *static_cast<uint32_t*>(data_) : *static_cast<uint64_t*>(data_);
    }
    void set(uint64_t value) {
        if (bits_ == 0) return;
        value &= UINT64_MAX >> (64 - bits_);  // Verilator relies on the unused bits being zero.
        if (bits_ <= 8) {
            *static_cast<uint8_t*>(data_) = static_cast<uint8_t>(value);
        } else if (bits_ <= 16) {
            *static_cast<uint16_t*>(data_) = static_cast<uint16_t>(value);
        } else if (bits_ <= 32) {
            *static_cast<uint32_t*>(data_) = static_cast<uint32_t>(value);
        } else {
            *static_cast<uint64_t*>(data_) = value;
        }
    }

    // Element `index` of a port of any size, whose elements have 1, 2, 4, 8, 16, 32 or 64 bits.
    uint64_t element(unsigned index, unsigned element_bits) const;
    void set_element(unsigned index, unsigned element_bits, uint64_t value);

private:
    void* data_ = nullptr;
    unsigned bits_ = 0;
    uint64_t absent_value_ = 0;
};

// Our name of a port, such as "hsel_i", to the design's.
using PortNames = std::map<std::string, std::string>;

// A port is found by its mapped name, by ours, or by ours without _i or _o and in any case, which
// matches the names of the AHB specification.
class Pins {
public:
    // Throws UsageError if `names` maps to a port that the design lacks.
    Pins(std::string block, RtlModel& model, PortNames names = {});

    Pin optional(const std::string& name, uint64_t absent_value = 0) const;
    // Throws UsageError if there is none.
    Pin required(const std::string& name) const;

private:
    const RtlPort* find(const std::string& name) const;
    std::string port_list() const;

    std::string block_;
    std::vector<RtlPort> ports_;
    PortNames names_;
};

// Data between the low bytes of a beat and its lanes on a bus of `bus_bits`.
inline unsigned lane_shift(uint32_t address, unsigned bus_bits) {
    return 8 * address % bus_bits;
}

}  // namespace cryptovp

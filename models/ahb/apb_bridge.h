// The AHB-to-APB bridge: one slave port of the bus, with peripherals behind it.
#pragma once

#include <deque>
#include <string>

#include "models/core/interconnect.h"

namespace cryptovp::ahb {

class ApbBridge {
public:
    explicit ApbBridge(Interconnect& bus) : bus_(bus) {}

    void add_slave(const std::string& name, Address base, uint32_t size, SlaveLink& peripheral);

private:
    // An APB transfer has a set-up cycle before its access cycle: one wait state on the AHB.
    class Link : public SlaveLink {
    public:
        explicit Link(SlaveLink& peripheral) : peripheral_(peripheral) {}
        Reply data_phase(Beat& beat) override;
        bool debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) override;
        RegisterReader register_reader(Address address) override {
            return peripheral_.register_reader(address);
        }

    private:
        SlaveLink& peripheral_;
    };

    Interconnect& bus_;
    std::deque<Link> links_;
};

}  // namespace cryptovp::ahb

// Turns the master port of RTL into beats of the bus. It adds no cycle.
#pragma once

#include "models/core/clock.h"
#include "rtl/cosim/pins.h"
#include "rtl/cosim/protocol_checker.h"

namespace cryptovp {

class MasterAdapter : public MasterLink {
public:
    MasterAdapter(const std::string& block, Clock& clock, const Pins& pins);

    bool take_address(Beat& beat) override;
    bool is_pausing() const override { return htrans() == Htrans::busy; }
    uint64_t write_data() const override;
    void complete(const Beat& beat, bool is_error, Cycle last_cycle) override;

    // Before the last clock edge of each bus cycle, and once the next cycle's outputs are settled.
    void before_edge();
    void after_settling();
    bool is_quiet() const {
        return answers_[0].last_cycle < clock_.now() && htrans() == Htrans::idle;
    }
    void reset();

private:
    struct Answer {
        Cycle first_cycle = 0;  // Of the data phase, as the master sees it.
        Cycle last_cycle = 0;   // `never` until the bus has answered.
        bool is_error = false;
        uint64_t lanes = 0;
    };

    Htrans htrans() const { return static_cast<Htrans>(htrans_.get()); }
    MasterSignals sample() const;

    std::string block_;
    Clock& clock_;
    Pin haddr_, htrans_, hwrite_, hsize_, hburst_, hprot_, hwdata_, hready_, hresp_, hrdata_;
    MasterChecker checker_;
    Beat taken_;
    Answer answers_[2];  // To the beat taken last, and to the one before, which it may overlap.
    Cycle pause_cycles_ = 0;
};

}  // namespace cryptovp

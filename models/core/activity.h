// Tells the probe what a model is doing. Overlapping spans of one kind count as their union.
#pragma once

#include <array>
#include <vector>

#include "models/core/block.h"

namespace cryptovp {

// A bus cycle counts when the level is high in its last tick, which is where RTL is sampled.
class BlockActivity {
public:
    explicit BlockActivity(const BlockContext& context);

    void begin(Activity what);
    void end(Activity what);
    void begin_unit(unsigned unit);
    void end_unit(unsigned unit);
    void add_unit_cycles(unsigned unit, Cycle cycles) { probe_.add_unit_cycles(id_, unit, cycles); }
    void count_job() { probe_.job_done(id_, clock_.state_cycle()); }

private:
    Clock& clock_;
    Probe& probe_;
    BlockId id_ = 0;
    std::array<unsigned, 3> depths_{};
    std::vector<unsigned> unit_depths_;
};

// Holds a level high while it lives, so that a restarted stage leaves none behind.
class ActivitySpan {
public:
    ActivitySpan(BlockActivity& activity, Activity what) : activity_(activity), what_(what) {
        activity_.begin(what_);
    }
    ~ActivitySpan() { activity_.end(what_); }
    ActivitySpan(const ActivitySpan&) = delete;
    ActivitySpan& operator=(const ActivitySpan&) = delete;

private:
    BlockActivity& activity_;
    Activity what_;
};

class UnitSpan {
public:
    UnitSpan(BlockActivity& activity, unsigned unit) : activity_(activity), unit_(unit) {
        activity_.begin_unit(unit_);
    }
    ~UnitSpan() { activity_.end_unit(unit_); }
    UnitSpan(const UnitSpan&) = delete;
    UnitSpan& operator=(const UnitSpan&) = delete;

private:
    BlockActivity& activity_;
    unsigned unit_;
};

}  // namespace cryptovp

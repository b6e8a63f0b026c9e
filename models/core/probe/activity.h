// Tells the probe what a model is doing. Overlapping spans of one kind count as their union.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "models/core/device/block.h"

namespace cryptovp {

// A bus cycle counts when the level is high in its last tick, which is where RTL is sampled.
class BlockActivity {
public:
    explicit BlockActivity(const BlockContext& context);

    void begin(Activity what);
    void end(Activity what);
    void begin_unit(unsigned unit);
    void end_unit(unsigned unit);
    // Lowers every level now. Without it, the spans of a restarted thread last until the next tick.
    void end_all();
    void add_unit_cycles(unsigned unit, Cycle cycles) { probe_.add_unit_cycles(id_, unit, cycles); }
    void count_job() { probe_.job_done(id_, clock_.state_cycle()); }

private:
    struct Level {
        unsigned spans = 0;
        bool is_high = false;

        // These are true if the level changes.
        bool begin() {
            ++spans;
            return !std::exchange(is_high, true);
        }
        bool end() { return --spans == 0 && lower(); }
        bool lower() { return std::exchange(is_high, false); }
    };

    Clock& clock_;
    Probe& probe_;
    BlockId id_ = 0;
    std::array<Level, 3> levels_{};
    std::vector<Level> units_;
};

// Holds a level high while it lives, so that a restarted thread leaves none behind.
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

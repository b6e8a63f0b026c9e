// A model's view of time, and the alarms that it sets.
#pragma once

#include <functional>

#include "models/core/kernel/event_queue.h"

namespace cryptovp {

// The bus clock, or one that has a cycle in every `divider` of the bus's. A block on a slower clock
// sees a bus of that speed, so it counts these cycles as its bus cycles. It takes its tick in the
// first real bus cycle of each, and meets the bus in the last.
class Clock {
public:
    explicit Clock(EventQueue& queue, unsigned divider = 1) : queue_(queue), divider_(divider) {}
    Clock(const Clock&) = delete;
    Clock& operator=(const Clock&) = delete;

    Cycle now() const { return divided(moment() / slots_per_cycle, divider_); }
    Tick tick(unsigned clock_ratio) const {
        return divider_ == 1 ? tick_of_moment(moment(), clock_ratio) : now();
    }
    // The first cycle in which a change made now shows: the next, for a write from the bus.
    Cycle state_cycle() const { return now() + (moment() >= moment_at(now(), Slot::bus) ? 1 : 0); }

    // Moments are the queue's, and so the same for all its clocks.
    Moment moment() const { return queue_.now(); }
    Moment moment_at(Cycle cycle, Slot slot) const {
        if (divider_ == 1) return moment_of(cycle, slot);
        if (cycle >= never / divider_) return no_moment;
        return moment_of(cycle * divider_ + (slot >= Slot::bus ? divider_ - 1 : 0), slot);
    }
    Moment moment_at_tick(Tick tick, unsigned clock_ratio) const {
        return divider_ == 1 ? moment_of_tick(tick, clock_ratio) : moment_at(tick, Slot::device);
    }

    // The CPU may run through every bus cycle before this one without letting anything else run.
    // It is `never` when nothing is due.
    Cycle next_due() const {
        return (queue_.earliest() + slots_per_cycle - 1 - static_cast<unsigned>(Slot::cpu)) /
               slots_per_cycle;
    }

    unsigned divider() const { return divider_; }
    double megahertz() const { return queue_.kernel().megahertz() / divider_; }
    // The thread whose code is running.
    Thread& current_thread() const { return *queue_.current_; }
    EventQueue& queue() const { return queue_; }

private:
    EventQueue& queue_;
    unsigned divider_;
};

// A callback at a chosen moment. Alarms due at one moment ring in the order of their creation.
class Alarm {
public:
    Alarm(Clock& clock, std::function<void()> ring);
    ~Alarm();
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;

    // Replaces any earlier setting. A moment in the past means now.
    void set(Moment moment);
    void set(Cycle cycle, Slot slot) { set(clock_.moment_at(cycle, slot)); }
    // Keeps the present setting if that is sooner.
    void set_by(Cycle cycle, Slot slot) {
        if (const Moment moment = clock_.moment_at(cycle, slot); moment < moment_) set(moment);
    }
    void cancel();
    bool is_set() const { return moment_ != no_moment; }

private:
    friend class EventQueue;
    friend class Thread;

    Moment moment_ = no_moment;
    unsigned rank_;
    Alarm* next_ = nullptr;  // In the queue's order, while it is set.
    Clock& clock_;
    EventQueue& queue_;
    std::function<void()> ring_;
    Thread* thread_ = nullptr;  // Woken in place of the callback.
};

}  // namespace cryptovp

// A model's thread, which is a coroutine that sleeps on the event queue, and events that wake it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/core/kernel/clock.h"

namespace cryptovp {

class Event;

struct ThreadOptions {
    unsigned clock_ratio = 1;
    Slot slot = Slot::device;  // Slot::cpu for the CPU, which counts bus cycles here.
    size_t stack_bytes = size_t{1} << 19;
};

// The body starts in the thread's first tick. When it returns, the thread rests until restart().
// What it throws ends the run and stops the event queue. Do not wait inside a catch block.
class Thread {
public:
    Thread(Clock& clock, std::string name, std::function<void()> body,
           const ThreadOptions& options = {});

    const std::string& name() const { return name_; }
    Tick now() const { return clock_.tick(clock_ratio_); }
    Moment moment_at(Tick tick) const {
        return clock_.moment_at_tick(tick, clock_ratio_) + slot_shift_;
    }
    Tick first_tick_of(Cycle cycle) const { return cycle * clock_ratio_; }

    // Only the thread's own code may wait. A tick that has already come is no wait.
    void wait_ticks(Tick ticks) { wait_until(now() + ticks); }
    void wait_until(Tick tick) { wait_for_moment(moment_at(tick)); }
    void wait_for_moment(Moment moment) {
        if (moment <= queue_.now_) return;
        if (moment < queue_.earliest_) {
            queue_.now_ = moment;
            return;
        }
        alarm_.set(moment);
        sleep();
    }
    // Waits for wake_at(), however long that takes.
    void sleep() {
        queue_.dispatch(this);
        if (restarting_) throw Restart{};
    }

    // Ends the present wait at `tick`, or now if that has passed, unless it ends sooner anyway.
    void wake_at(Tick tick) {
        const Moment moment = moment_at(tick);
        if (moment < alarm_.moment_ && !restarting_) alarm_.set(moment);
    }
    // Unwinds the body from its wait and starts it afresh in the next tick.
    void restart();

private:
    friend class EventQueue;
    friend class Event;
    struct Restart {};

    void run_forever(const std::function<void()>& body);

    Clock& clock_;
    EventQueue& queue_;
    Alarm alarm_;
    unsigned clock_ratio_;
    unsigned slot_shift_;
    Coroutine& coroutine_;
    const Event* awaited_ = nullptr;
    bool restarting_ = false;
    std::string name_;
};

// A change that threads wait for, in a loop around their condition.
class Event {
public:
    explicit Event(Clock& clock) : clock_(clock) {}

    void wait();
    // Like a registered signal, this reaches the waiting threads in their next tick.
    void notify() {
        if (!waiters_.empty()) wake_all(1);
    }
    // Like a combinational signal, this reaches them in the present tick.
    void notify_now() {
        if (!waiters_.empty()) wake_all(0);
    }

private:
    void wake_all(Tick delay);

    Clock& clock_;
    std::vector<Thread*> waiters_;
};

}  // namespace cryptovp

// The event queue that orders everything in a domain.
#pragma once

#include <exception>
#include <functional>
#include <utility>
#include <vector>

#include "models/core/kernel/kernel.h"
#include "models/core/kernel/time.h"

namespace cryptovp {

class Alarm;
class Thread;

constexpr Moment no_moment = moment_of(never, Slot::edge);

// Whichever thread goes to sleep rings the alarms that are due, and then hands over to the next
// thread. The order is the queue's, never the kernel's, and many waits need no switch. The
// queue runs ahead of SystemC's time, but never past the kernel's horizon.
class EventQueue {
public:
    explicit EventQueue(double megahertz);
    EventQueue(const EventQueue&) = delete;
    EventQueue& operator=(const EventQueue&) = delete;

    Moment now() const { return now_; }
    // Nothing else happens before this moment. It is `no_moment` if nothing ever will.
    Moment earliest() const { return earliest_; }
    // No alarm is set, and nothing outside the domain can set one.
    bool is_idle() const { return !has_work() && horizon_ == no_moment; }
    Kernel& kernel() { return kernel_; }

    // For alarms that only watch the run, and are always set: they do not count as work to do.
    void ignore_alarms(size_t count) { ignored_alarms_ = count; }
    // They ring all the same while other processes are busy. This is for the simulation's owner:
    // two domains that asked for it would keep each other awake.
    void watch_other_processes() { watches_other_processes_ = true; }

    // Nothing more is rung until resume(). The listener then runs in the domain's SystemC thread,
    // at SystemC's time of the present cycle.
    void stop();
    void resume();
    bool is_stopped() const { return is_stopping_; }
    void on_stop(std::function<void()> listener) { on_stop_ = std::move(listener); }
    // A model that works ahead of the queue gives a listener, in which it brings memory and the
    // probe's figures back to the present. pause_models() calls them all, and so does each stop.
    void on_pause(std::function<void()> listener) {
        pause_listeners_.push_back(std::move(listener));
    }
    void pause_models();
    // Stops the queue, for what a thread or an alarm has thrown.
    void fail(std::exception_ptr failure);
    // Throws that again, if there is any.
    void rethrow_failure();

    // Foreign code calls this before it touches a model. The queue's time then is SystemC's.
    void enter();
    // Runs foreign code at SystemC's time of the present cycle, and lets it take effect.
    template <typename Call>
    void call_out(const Call& call) {
        const bool is_inside = catch_up();
        call();
        if (is_inside) settle();
    }

private:
    friend class Alarm;
    friend class Clock;
    friend class Thread;

    void note_earliest();
    bool has_work() const;
    // Rings alarms until `sleeper` is due. With no sleeper, until a thread takes over.
    void dispatch(Thread* sleeper);
    void wait_for_kernel();
    void rest();
    bool catch_up();
    void settle();

    Moment now_ = 0;
    Moment earliest_ = 0;
    Moment horizon_ = 0;
    Thread* current_ = nullptr;
    size_t ignored_alarms_ = 0;
    bool watches_other_processes_ = false;
    bool is_stopping_ = false;
    unsigned next_rank_ = 0;
    std::exception_ptr failure_;
    std::function<void()> on_stop_;
    std::vector<std::function<void()>> pause_listeners_;
    Kernel kernel_;
    Alarm* first_ = nullptr;  // Of the list of those that are set.
    size_t alarm_count_ = 0;
};

}  // namespace cryptovp

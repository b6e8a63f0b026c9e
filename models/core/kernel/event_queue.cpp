#include "models/core/kernel/event_queue.h"

#include <algorithm>
#include <utility>

#include "models/core/errors.h"
#include "models/core/kernel/thread.h"

namespace cryptovp {
namespace {

constexpr size_t dispatcher_stack_bytes = size_t{1} << 20;

}  // namespace

EventQueue::EventQueue(double megahertz) : kernel_(megahertz) {
    kernel_.spawn("dispatcher", dispatcher_stack_bytes, [this] {
        settle();
        for (;;) dispatch(nullptr);
    });
}

void EventQueue::stop() {
    is_stopping_ = true;
    note_earliest();
    kernel_.wake();
}

void EventQueue::resume() {
    is_stopping_ = false;
    kernel_.wake();
}

void EventQueue::pause_models() {
    for (const auto& listener : pause_listeners_) listener();
}

void EventQueue::fail(std::exception_ptr failure) {
    if (!failure_) failure_ = std::move(failure);
    stop();
}

void EventQueue::rethrow_failure() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

// A stop counts as something due now, so that nothing runs ahead of it.
void EventQueue::note_earliest() {
    const Moment due = first_ == nullptr ? horizon_ : std::min(horizon_, first_->moment_);
    earliest_ = is_stopping_ ? now_ : due;
}

bool EventQueue::has_work() const {
    if (alarm_count_ > ignored_alarms_) return true;
    return watches_other_processes_ && kernel_.is_busy() && alarm_count_ != 0;
}

void EventQueue::dispatch(Thread* sleeper) {
    for (;;) {
        if (is_stopping_) {
            rest();
            continue;
        }
        if (!has_work() || first_->moment_ >= horizon_) {
            wait_for_kernel();
            continue;
        }
        Alarm& alarm = *first_;
        first_ = alarm.next_;
        --alarm_count_;
        now_ = std::max(now_, std::exchange(alarm.moment_, no_moment));
        note_earliest();
        if (alarm.thread_ != nullptr) {
            current_ = alarm.thread_;
            if (current_ != sleeper) kernel_.switch_to(current_->coroutine_);
            return;
        }
        try {
            alarm.ring_();
        } catch (...) {
            fail(std::current_exception());
        }
    }
}

// The queue's time does not move meanwhile, so what foreign code does on the way is not late.
void EventQueue::wait_for_kernel() {
    for (;;) {
        const Cycle due = has_work() ? first_->moment_ / slots_per_cycle : never;
        if (kernel_.sleep_until(due)) return settle();
        if (is_stopping_) return;
        if (!has_work()) settle();  // Whether other processes are busy may have changed.
    }
}

void EventQueue::rest() {
    kernel_.advance_to(now_ / slots_per_cycle);
    pause_models();
    if (on_stop_) on_stop_();
    while (is_stopping_) kernel_.sleep_until(never);
    settle();
}

void EventQueue::enter() {
    now_ = std::max(now_, moment_of(kernel_.present_cycle(), Slot::edge));
    kernel_.wake();
}

// A debugger's access comes from outside the domain's SystemC thread, and cannot wait.
bool EventQueue::catch_up() {
    if (!kernel_.is_inside()) return false;
    if (kernel_.advance_to(now_ / slots_per_cycle)) return true;
    throw SystemStuck("SystemC's time has run out; choose a coarser time resolution");
}

void EventQueue::settle() {
    kernel_.settle();
    horizon_ = moment_of(kernel_.horizon(), Slot::edge);
    note_earliest();
}

}  // namespace cryptovp

#include "models/core/kernel/thread.h"

#include <algorithm>
#include <utility>

namespace cryptovp {

Thread::Thread(Clock& clock, std::string name, std::function<void()> body,
               const ThreadOptions& options)
    : clock_(clock),
      queue_(clock.queue()),
      alarm_(clock, nullptr),
      clock_ratio_(options.slot == Slot::device ? options.clock_ratio : 1),
      slot_shift_(static_cast<unsigned>(options.slot) - static_cast<unsigned>(Slot::device)),
      coroutine_(queue_.kernel().add_coroutine(
          options.stack_bytes, [this, body = std::move(body)] { run_forever(body); })),
      name_(std::move(name)) {
    alarm_.thread_ = this;
    wake_at(now());
}

void Thread::run_forever(const std::function<void()>& body) {
    for (;;) {
        restarting_ = false;
        try {
            body();
        } catch (const Restart&) {
            continue;
        } catch (...) {
            queue_.fail(std::current_exception());
        }
        while (!restarting_) queue_.dispatch(this);
    }
}

void Thread::restart() {
    awaited_ = nullptr;
    restarting_ = true;
    alarm_.set(moment_at(now() + 1));
}

void Event::wait() {
    Thread& thread = clock_.current_thread();
    if (std::find(waiters_.begin(), waiters_.end(), &thread) == waiters_.end()) {
        waiters_.push_back(&thread);
    }
    thread.awaited_ = this;
    thread.sleep();
    thread.awaited_ = nullptr;
}

void Event::wake_all(Tick delay) {
    for (Thread* thread : waiters_) {
        if (thread->awaited_ == this) thread->wake_at(thread->now() + delay);
    }
    waiters_.clear();
}

}  // namespace cryptovp

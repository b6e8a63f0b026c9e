// The model of rtl/common/fifo.sv.
#pragma once

#include <cstddef>
#include <deque>
#include <utility>

#include "models/core/kernel/thread.h"

namespace cryptovp {

// An item pushed in one tick can be popped in the next, and a place freed in one tick can be
// filled in the next, so the order of threads within a tick does not matter. A push or pop takes no
// time itself. Register callbacks act in the last tick of their bus cycle, as the RTL's strobes do.
template <typename Item>
class Channel {
public:
    Channel(Clock& clock, unsigned clock_ratio, size_t depth)
        : clock_(clock), clock_ratio_(clock_ratio), depth_(depth), changed_(clock) {}

    // What the RTL's level_o shows in this tick, and in the next.
    size_t level() const { return next_level() - fresh(pushes_) + fresh(pops_); }
    size_t next_level() const { return items_.size(); }

    size_t available() const { return items_.size() - fresh(pushes_); }
    size_t room() const { return depth_ - items_.size() - fresh(pops_); }

    // These need room() or available() to be above zero.
    void push(Item item) {
        items_.push_back(std::move(item));
        count(pushes_);
    }
    Item pop() {
        Item item = std::move(items_.front());
        items_.pop_front();
        count(pops_);
        return item;
    }
    const Item& front() const { return items_.front(); }

    // These wait, so only a thread may call them.
    void wait_for_items(size_t items) {
        while (available() < items) wait_for_change(items_.size() >= items);
    }
    void wait_for_room(size_t items) {
        while (room() < items) wait_for_change(depth_ - items_.size() >= items);
    }
    void put(Item item) {
        wait_for_room(1);
        push(std::move(item));
    }
    Item take() {
        wait_for_items(1);
        return pop();
    }

    void clear() {
        items_.clear();
        pushes_ = pops_ = {};
        changed_.notify();
    }

private:
    struct Changes {
        Tick tick = 0;
        size_t count = 0;
    };

    size_t fresh(const Changes& changes) const {
        return changes.tick == clock_.tick(clock_ratio_) ? changes.count : 0;
    }
    void count(Changes& changes) {
        changes = {clock_.tick(clock_ratio_), fresh(changes) + 1};
        changed_.notify();
    }
    void wait_for_change(bool is_under_way) {
        if (is_under_way) {
            clock_.current_thread().wait_ticks(1);
        } else {
            changed_.wait();
        }
    }

    Clock& clock_;
    unsigned clock_ratio_;
    size_t depth_;
    std::deque<Item> items_;
    Changes pushes_;
    Changes pops_;
    Event changed_;
};

}  // namespace cryptovp

// The server: many requests, whose operations go to whichever core is idle.
#include <algorithm>

#include "models/groupsig/controller.h"

namespace cryptovp::groupsig {

void Controller::serve_as_server() {
    for (;;) {
        if (complete_one() || retire_one() || dispatch_one() || admit_one()) continue;
        if (!is_any_unit_claimed()) break;
        changed_.wait();
    }
    // With every core idle, a request that is left waits for something that cannot come.
    for (const Request& request : requests_) {
        if (request.is_in_flight) throw Fault{ACCEL_ERROR_PROGRAM};
    }
}

bool Controller::is_any_unit_claimed() const {
    return std::any_of(units_.begin(), units_.end(),
                       [](const Unit& unit) { return unit.owner != nullptr; });
}

bool Controller::complete_one() {
    for (Request& request : requests_) {
        if (!request.is_finished) continue;
        tick();
        complete(request);
        return true;
    }
    return false;
}

bool Controller::retire_one() {
    for (Unit& unit : units_) {
        if (unit.owner == nullptr || now() < unit.end_tick) continue;
        Request& request = *unit.owner;
        tick(2);
        if (unit.wants_message) {
            feed_message(unit);
        } else {
            release(unit);
            request.ended |= uint64_t{1} << unit.number;
            --request.running;
        }
        update_packets(request);
        return true;
    }
    return false;
}

bool Controller::dispatch_one() {
    for (Unit& unit : units_) {
        Request* request = unit.owner == nullptr ? next_ready(unit.pool) : nullptr;
        if (request == nullptr) continue;
        tick();
        uint32_t& address = request->records.at(unit.pool);
        unit.number = Head::decode(take_word(address)).number;
        address += 2;
        tick();
        issue(*request, unit, address);
        ++request->running;
        update_packets(*request);
        return true;
    }
    return false;
}

// Takes the pool's ready packets in turn.
Controller::Request* Controller::next_ready(unsigned pool) {
    for (size_t step = 0; step < requests_.size(); ++step) {
        const size_t index = (next_turn_.at(pool) + step) % requests_.size();
        if (!requests_[index].is_ready.at(pool)) continue;
        next_turn_.at(pool) = index + 1;
        return &requests_[index];
    }
    return nullptr;
}

bool Controller::admit_one() {
    const std::optional<Address> descriptor = queue_.next_descriptor();
    const auto request = std::find_if(requests_.begin(), requests_.end(),
                                      [](const Request& other) { return !other.is_in_flight; });
    if (!descriptor || request == requests_.end()) return false;
    tick();
    uint32_t address = admit(*request, *descriptor);
    for (uint32_t& record : request->records) {
        record = take_word(address) & 0xfff;
        tick();
    }
    request->ended = 0;
    request->running = 0;
    update_packets(*request);
    return true;
}

void Controller::update_packets(Request& request) {
    bool has_more = false;
    for (unsigned pool = 0; pool < pool_count; ++pool) {
        uint32_t address = request.records.at(pool);
        const bool is_issue = Head::decode(take_word(address)).kind == Head::issue;
        tick();
        uint64_t waits = take_word(address);
        tick();
        waits |= uint64_t{take_word(address)} << 32;
        tick();
        request.is_ready.at(pool) = is_issue && (waits & ~request.ended) == 0;
        has_more = has_more || is_issue;
    }
    request.is_finished = !has_more && request.running == 0;
}

}  // namespace cryptovp::groupsig

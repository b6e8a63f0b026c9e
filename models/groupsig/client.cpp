// The client: one request at a time, in the fixed order of its schedule.
#include <algorithm>

#include "models/groupsig/controller.h"

namespace cryptovp::groupsig {

void Controller::serve_as_client() {
    Request& request = requests_.front();
    while (const std::optional<Address> descriptor = queue_.next_descriptor()) {
        tick();
        follow_schedule(request, admit(request, *descriptor));
        complete(request);
    }
}

void Controller::follow_schedule(Request& request, uint32_t address) {
    for (;;) {
        const Head head = Head::decode(take_word(address));
        if (head.kind == Head::end) break;
        Unit& unit = named_unit(head);
        tick();
        if (head.kind == Head::issue) {
            issue(request, unit, address);
            continue;
        }
        for (;;) {
            clock_.current_thread().wait_until(std::max(now(), unit.end_tick) + 1);
            if (!unit.wants_message) break;
            feed_message(unit);
        }
        release(unit);
    }
    if (is_any_unit_claimed()) throw Fault{ACCEL_ERROR_PROGRAM};
    tick();
}

Controller::Unit& Controller::named_unit(const Head& head) {
    if (head.kind <= Head::retire && head.pool < pool_count &&
        head.core < hardware_.cores.at(head.pool)) {
        Unit& unit = units_.at(hardware_.first_unit(head.pool) + head.core);
        if ((unit.owner != nullptr) == (head.kind == Head::retire)) return unit;
    }
    throw Fault{ACCEL_ERROR_PROGRAM};
}

}  // namespace cryptovp::groupsig

#include "models/core/activity.h"

namespace cryptovp {

BlockActivity::BlockActivity(const BlockContext& context)
    : clock_(context.clock), probe_(context.probe) {
    const BlockInfo info = context.info();
    id_ = probe_.add_block(info);
    unit_depths_.resize(info.units.size());
}

void BlockActivity::begin(Activity what) {
    unsigned& depth = depths_[static_cast<size_t>(what)];
    if (depth++ == 0) probe_.activity(id_, what, true, clock_.state_cycle());
}

void BlockActivity::end(Activity what) {
    unsigned& depth = depths_[static_cast<size_t>(what)];
    if (--depth == 0) probe_.activity(id_, what, false, clock_.state_cycle());
}

void BlockActivity::begin_unit(unsigned unit) {
    if (unit_depths_.at(unit)++ == 0) probe_.unit_activity(id_, unit, true, clock_.state_cycle());
}

void BlockActivity::end_unit(unsigned unit) {
    if (--unit_depths_[unit] == 0) probe_.unit_activity(id_, unit, false, clock_.state_cycle());
}

}  // namespace cryptovp

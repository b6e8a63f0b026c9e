// Walks two runs side by side, an instruction at a time. Where a branch parts them, it skips to
// where they meet again, so that one leak neither hides the next nor seems to be many.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "platform/audit/code_order.h"
#include "platform/audit/findings.h"
#include "platform/profile/text.h"
#include "platform/support/exit_status.h"

namespace cryptovp::audit {
namespace {

constexpr std::size_t most_findings = 10'000;
constexpr std::size_t most_comparisons = 4096;
constexpr Track pend_sv = 14;
constexpr Track sys_tick = 15;

bool is_access(const Step& step) {
    return step.role == Role::loads || step.role == Role::stores;
}

// What these do at any moment depends on the time, and so on every leak before it.
bool follows_the_clock(Track track) {
    return track == pend_sv || track == sys_tick || track >= first_task_track;
}

bool precedes_branch(const Step* step, const Step* end) {
    constexpr int look_ahead_steps = 7;
    for (int i = 0; i < look_ahead_steps && step + 1 != end; ++i, ++step) {
        if (step[1].is_skipped || step[1].place.pc - step->place.pc > 4) return true;
    }
    return false;
}

std::string way_of(const Step* next, const Steps& steps) {
    return next != steps.end ? fmt::format("goes to {:#010x}", next->place.pc) : "goes no further";
}

class Walk {
public:
    Walk(const Recording& first, const Recording& other) : first_(first), other_(other) {}

    Differences run() {
        const std::size_t count = std::min(first_.instances.size(), other_.instances.size());
        for (std::size_t i = 0; i < count; ++i) {
            const InstanceLog& a = first_.instances[i];
            const InstanceLog& b = other_.instances[i];
            if (first_.callers(a.entry.frame) != other_.callers(b.entry.frame)) {
                result_.has_other_calls = true;
                break;
            }
            compare_instances(a, b);
        }
        const bool is_at_limit = first_.outcome.status == exit_status::cycle_limit ||
                                 other_.outcome.status == exit_status::cycle_limit;
        if (!is_at_limit && first_.instances.size() != other_.instances.size()) {
            result_.has_other_calls = true;
        }
        return std::move(result_);
    }

private:
    bool has_drifted() const { return !result_.findings.empty(); }

    void compare_instances(const InstanceLog& a, const InstanceLog& b) {
        if (a.start != b.start && !has_drifted()) result_.has_other_start = true;
        compare_steps(a.tracks.at(region_track).front(), b.tracks.at(region_track).front());
        if (a.is_whole && b.is_whole) compare_blocks(first_, a, b, result_);
        const bool is_in_time = a.start == b.start && !has_drifted();
        for (const auto& [track, segments] : a.tracks) {
            const auto others = b.tracks.find(track);
            if (track == region_track || others == b.tracks.end()) continue;
            for (std::size_t i = 0; i < std::min(segments.size(), others->second.size()); ++i) {
                if (follows_the_clock(track) && (!is_in_time || (i != 0 && has_drifted()))) break;
                compare_steps(segments[i], others->second[i]);
            }
        }
        const bool is_uninterrupted = a.tracks.size() == 1 && b.tracks.size() == 1;
        if (a.start == b.start || is_uninterrupted) compare_durations(a, b);
    }

    // For what no instruction and no block explains, such as a sleep on a timer.
    void compare_durations(const InstanceLog& a, const InstanceLog& b) {
        const bool never_ends =
            !b.is_whole && (b.cycles > a.cycles || other_.outcome.status == exit_status::stuck);
        const bool differs = never_ends || (b.is_whole && a.cycles != b.cycles);
        if (has_drifted() || !a.is_whole || !differs) return;
        add(Leak::duration, a.entry, [&] {
            return fmt::format("the region takes {} CPU cycles in one run, and {} in another",
                               profile::grouped(a.cycles),
                               never_ends ? "does not end" : profile::grouped(b.cycles));
        });
    }

    void compare_steps(const Steps& first, const Steps& other) {
        const Step* a = first.begin;
        const Step* b = other.begin;
        while (a != first.end && b != other.end && a->place.pc == b->place.pc) {
            const bool a_ends = a + 1 == first.end;
            const bool b_ends = b + 1 == other.end;
            if ((a_ends && !first.is_whole) || (b_ends && !other.is_whole)) {
                compare_addresses(*a, *b);
                return;
            }
            const bool parts = a_ends || b_ends ? a_ends != b_ends : a[1].place.pc != b[1].place.pc;
            if (parts) {
                add(Leak::branch, a->place, [&] {
                    return fmt::format("it {} in one run, and {} in another", way_of(a + 1, first),
                                       way_of(b + 1, other));
                });
                result_.has_other_path = true;
                rejoin(a, first.end, b, other.end);
                continue;
            }
            if (!compare_addresses(*a, *b)) compare_cycles(*a, *b);
            if (a->role == Role::compares && a->operands != b->operands) {
                note_comparison(a, first.end, *b);
            }
            ++a;
            ++b;
        }
    }

    // Moves both runs from a branch to where they meet, in its function or else in a caller.
    void rejoin(const Step*& a, const Step* a_end, const Step*& b, const Step* b_end) {
        if (!order_) order_.emplace(first_, other_);
        const std::uint32_t a_depth = first_.depth(*a);
        const std::uint32_t b_depth = other_.depth(*b);
        std::size_t a_position = advance(first_, a, a_end, a_depth);
        std::size_t b_position = advance(other_, b, b_end, b_depth);
        while (a_position != b_position) {
            if (a_position < b_position) {
                a_position = advance(first_, a, a_end, a_depth);
            } else {
                b_position = advance(other_, b, b_end, b_depth);
            }
        }
    }

    // Goes to the next instruction that is in no callee, and gives its position.
    std::size_t advance(const Recording& recording, const Step*& step, const Step* end,
                        std::uint32_t depth) const {
        const std::uint32_t from = step->place.pc;
        step = std::find_if(step + 1, end,
                            [&](const Step& next) { return recording.depth(next) <= depth; });
        const bool has_returned = step == end || recording.depth(*step) < depth;
        return has_returned ? SIZE_MAX : order_->position(from, step->place.pc);
    }

    // True if they differ.
    bool compare_addresses(const Step& a, const Step& b) {
        const bool differs = is_access(a) && (a.is_skipped != b.is_skipped ||
                                              (!a.is_skipped && a.operands[0] != b.operands[0]));
        if (differs) add(Leak::address, a.place, [&] { return describe_accesses(a, b); });
        return differs;
    }

    void compare_cycles(const Step& a, const Step& b) {
        if (a.cycles == b.cycles || a.follows_exception != b.follows_exception) return;
        if (a.follows_exception && has_drifted()) return;
        // After a leak, the flash cache and the bus are in other states, and many times shift.
        constexpr int largest_echo_cycles = 32;
        const int gap = std::abs(static_cast<int>(a.cycles) - static_cast<int>(b.cycles));
        const bool may_be_echo =
            a.role != Role::divides && a.role != Role::multiplies && gap <= largest_echo_cycles;
        if (may_be_echo && has_drifted()) return;
        add(Leak::cycles, a.place, [&] {
            return fmt::format("it takes {} in one run, and {} in another",
                               profile::counted(a.cycles, "cycle"), unsigned{b.cycles});
        });
    }

    static std::string describe_accesses(const Step& a, const Step& b) {
        const auto target = [](const Step& step) {
            return step.is_skipped ? "nothing" : fmt::format("{:#010x}", step.operands[0]);
        };
        return fmt::format("it {} {} in one run, and {} in another",
                           a.role == Role::loads ? "reads" : "writes", target(a), target(b));
    }

    void note_comparison(const Step* a, const Step* end, const Step& b) {
        const unsigned side = a->operands[0] != b.operands[0] ? 0 : 1;
        const std::uint32_t constant = a->operands[1 - side];
        if (constant != b.operands[1 - side] || result_.comparisons.size() == most_comparisons ||
            !precedes_branch(a, end)) {
            return;
        }
        result_.comparisons.try_emplace(a->place.pc,
                                        Comparison{a->operands[side], b.operands[side], constant});
    }

    template <typename Describe>
    void add(Leak kind, Place place, const Describe& describe) {
        if (seen_.size() == most_findings) return;
        if (!seen_.emplace(kind, place.pc, place.frame).second) return;
        result_.findings.push_back(
            {kind, "", {place.pc, first_.callers(place.frame)}, std::nullopt, describe()});
    }

    const Recording& first_;
    const Recording& other_;
    Differences result_;
    std::optional<CodeOrder> order_;
    std::set<std::tuple<Leak, std::uint32_t, FrameId>> seen_;
};

}  // namespace

Differences compare(const Recording& first, const Recording& other) {
    return Walk(first, other).run();
}

}  // namespace cryptovp::audit

// A block as Verilated RTL: its clock, reset, lines and activity signals, around the two adapters.
#include <array>
#include <optional>

#include "rtl/cosim/cosim.h"
#include "rtl/cosim/master_adapter.h"
#include "rtl/cosim/slave_adapter.h"

namespace cryptovp {
namespace {

constexpr unsigned reset_ticks = 4;
constexpr unsigned unit_group_bits = 8;

// Reports the changes of busy_o, compute_o, transfer_o and units_o, and the pulses of done_o.
class ActivityPins {
public:
    ActivityPins(const BlockContext& context, const Pins& pins)
        : probe_(context.probe),
          pins_{pins.optional("busy_o"), pins.optional("compute_o"), pins.optional("transfer_o")},
          units_(pins.optional("units_o")),
          done_(pins.optional("done_o")) {
        BlockInfo info = context.info();
        info.is_rtl = true;
        info.knows_busy = pins_[static_cast<size_t>(Activity::busy)].exists();
        info.knows_compute = pins_[static_cast<size_t>(Activity::compute)].exists();
        id_ = probe_.add_block(info);
        unit_count_ = static_cast<unsigned>(info.units.size());
        unit_groups_.resize((unit_count_ + unit_group_bits - 1) / unit_group_bits);
    }

    void sample_levels(Cycle cycle) {
        for (size_t what = 0; what < pins_.size(); ++what) {
            if (pins_[what].is_high() == levels_[what]) continue;
            levels_[what] = !levels_[what];
            probe_.activity(id_, static_cast<Activity>(what), levels_[what], cycle);
        }
        for (unsigned group = 0; group < unit_groups_.size(); ++group) sample_units(group, cycle);
    }

    void sample_done(Cycle cycle) {
        if (done_.is_high()) probe_.job_done(id_, cycle);
    }

private:
    void sample_units(unsigned group, Cycle cycle) {
        const uint64_t levels = units_.element(group, unit_group_bits);
        for (uint64_t changed = levels ^ unit_groups_[group]; changed != 0;
             changed &= changed - 1) {
            const auto bit = static_cast<unsigned>(__builtin_ctzll(changed));
            const unsigned unit = group * unit_group_bits + bit;
            if (unit < unit_count_)
                probe_.unit_activity(id_, unit, (levels >> bit & 1) != 0, cycle);
        }
        unit_groups_[group] = levels;
    }

    Probe& probe_;
    BlockId id_ = 0;
    std::array<Pin, 3> pins_;  // In the order of Activity.
    std::array<bool, 3> levels_{};
    Pin units_;
    Pin done_;
    unsigned unit_count_ = 0;
    std::vector<uint64_t> unit_groups_;
};

class RtlBlock : public Block, public ClockedRtl {
public:
    RtlBlock(Cosim& cosim, const BlockContext& context, RtlModel& model, const RtlOptions& options)
        : cosim_(cosim),
          context_(context),
          model_(model),
          pins_(context.type.name, model, options.port_names),
          is_reset_active_high_(options.is_reset_active_high),
          slave_(context.type.name, context.clock, model, pins_, context.type.registers,
                 context.type.base, [this] { cosim_.wake(*this); }),
          activity_(context, pins_) {
        clock_ratio = context.clock_ratio();
        if (clock_ratio > 1) pins_.required("hclken_i");
        if (pins_.optional("m_haddr_o").exists()) {
            master_.emplace(context.type.name, context.clock, pins_);
        }
        for (Line& request : context.lines.dma_requests) {
            if (requests_in_.exists()) request.listen([this](bool) { hear_request(); });
        }
        hold_in_reset();
    }

    SlaveLink& slave_link() override { return slave_; }
    MasterLink* master_link() override { return master_ ? &*master_ : nullptr; }
    void reset() override { hold_in_reset(); }

    void end_cycle() override {
        const Cycle now = context_.clock.now();
        slave_.before_edge();
        if (master_) master_->before_edge();
        if (now <= clocked_until_) requests_in_.set(requests_in(now));
        clock_enable_.set(1);
        set_clock(false);
        activity_.sample_levels(now);
        activity_.sample_done(now + 1);
        may_sleep_ = idle_.is_high() && slave_.is_quiet() && (!master_ || master_->is_quiet());
    }

    void falling_edge(unsigned tick) override {
        if (tick >= clock_ratio) return;
        clock_enable_.set(0);
        set_clock(false);
        activity_.sample_done(context_.clock.now() + 1);
    }

    void rising_edge(unsigned tick) override {
        if (tick < clock_ratio) set_clock(true);
    }

    bool begin_cycle() override {
        slave_.after_edge();
        if (master_) master_->after_settling();
        drive_lines(context_.clock.now() + 1);
        return !may_sleep_ || context_.clock.now() <= clocked_until_;
    }

private:
    void set_clock(bool level) {
        clock_.set(level ? 1 : 0);
        model_.eval();
    }

    void hold_in_reset() {
        slave_.reset();
        if (master_) master_->reset();
        clock_enable_.set(1);
        reset_.set(is_reset_active_high_ ? 1 : 0);
        for (unsigned tick = 0; tick < reset_ticks; ++tick) {
            set_clock(false);
            set_clock(true);
        }
        reset_.set(is_reset_active_high_ ? 0 : 1);
        model_.eval();
        drive_lines(context_.clock.state_cycle());
        hear_request();
    }

    // A request line may change from the next cycle on, and then takes an edge to be seen.
    void hear_request() {
        clocked_until_ = context_.clock.now() + 2;
        cosim_.wake(*this);
    }

    uint64_t requests_in(Cycle cycle) const {
        uint64_t levels = 0;
        for (size_t i = 0; i < context_.lines.dma_requests.size(); ++i) {
            if (context_.lines.dma_requests[i].level_in(cycle)) levels |= uint64_t{1} << i;
        }
        return levels;
    }

    void drive_lines(Cycle since) {
        const uint64_t irqs = irqs_.get();
        const uint64_t requests = requests_out_.get();
        if (irqs == driven_irqs_ && requests == driven_requests_) return;
        driven_irqs_ = irqs;
        driven_requests_ = requests;
        for (size_t i = 0; i < context_.type.irqs.size(); ++i) {
            context_.irq(i).set((irqs >> i & 1) != 0, since);
        }
        for (size_t i = 0; i < context_.type.dma_requests.size(); ++i) {
            context_.dma_request(i).set((requests >> i & 1) != 0, since);
        }
    }

    Cosim& cosim_;
    BlockContext context_;
    RtlModel& model_;
    Pins pins_;
    bool is_reset_active_high_;
    Pin clock_ = pins_.required("clk_i");
    Pin reset_ = pins_.required("rst_ni");
    Pin clock_enable_ = pins_.optional("hclken_i");
    Pin idle_ = pins_.optional("idle_o");
    Pin irqs_ = pins_.optional("irq_o");
    Pin requests_out_ = pins_.optional("dreq_o");
    Pin requests_in_ = pins_.optional("dreq_i");
    SlaveAdapter slave_;
    std::optional<MasterAdapter> master_;
    ActivityPins activity_;
    uint64_t driven_irqs_ = 0;
    uint64_t driven_requests_ = 0;
    Cycle clocked_until_ = 0;
    bool may_sleep_ = false;
};

}  // namespace

std::unique_ptr<Block> Cosim::make_block(const BlockContext& context, const RtlOptions& options) {
    const BlockType& type = context.type;
    RtlModel& model = load(type.name, type.rtl_parameters(context.settings), options);
    return std::make_unique<RtlBlock>(*this, context, model, options);
}

}  // namespace cryptovp

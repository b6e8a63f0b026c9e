#include "models/dma/dma.h"

#include <algorithm>
#include <string>

#include "models/core/bus/master_port.h"
#include "models/core/device/register_block.h"
#include "models/core/probe/activity.h"
#include "models/dma/channel.h"
#include "models/dma/dma_map.h"

namespace cryptovp::dma {
namespace {

constexpr uint32_t next_mask = DMA_CHANNEL_NEXT_ADDRESS_MASK | DMA_CHANNEL_NEXT_MASTER_MASK;

// The controller is busy while any channel is enabled, and each channel's list is one job.
class Dma : public RegisterBlock {
public:
    explicit Dma(const BlockContext& context);

    MasterLink* master_link() override { return &master_; }
    void reset() override;

private:
    void connect_status_registers();
    void connect_request_registers();
    void connect_item_register(uint32_t offset, uint32_t Item::*word);
    uint32_t read_config(unsigned index) const;
    void write_config(uint32_t config, unsigned index);

    void serve_channels();
    Requests requests() const;
    bool serve_one_step();
    void move_data(unsigned index, const Step& step);
    void end_item(unsigned index);
    bool run_command(unsigned index, const BusCommand& command, void* data);
    bool wait_for_commit();
    void end_job(unsigned index, bool has_failed);

    uint32_t channels_with(uint32_t config_mask) const;
    uint32_t masked_tc() const;
    uint32_t masked_errors() const;
    void update_outputs();

    Tick commit_ticks_;
    Register& config_ = reg(DMA_CONFIG);
    std::array<Channel, DMA_CHANNELS> channels_;
    Requests soft_requests_;
    uint32_t raw_tc_ = 0;
    uint32_t raw_errors_ = 0;
    bool is_busy_ = false;
    Cycle last_request_change_ = 0;

    // The step under way, whose outcome is dropped if firmware disables its channel.
    unsigned serving_ = DMA_CHANNELS;
    Cycle serving_since_ = 0;

    BlockActivity activity_;
    MasterPort master_;
    Event changed_;
    Thread thread_;
};

Dma::Dma(const BlockContext& context)
    : RegisterBlock(context),
      commit_ticks_(context.latencies.at("commit")),
      activity_(context),
      master_(context.clock),
      changed_(context.clock),
      thread_(context.clock, "dma", [this] { serve_channels(); }) {
    connect_status_registers();
    connect_request_registers();
    connect_item_register(DMA_CHANNEL_SOURCE, &Item::source);
    connect_item_register(DMA_CHANNEL_DESTINATION, &Item::destination);
    connect_item_register(DMA_CHANNEL_NEXT, &Item::next);
    connect_item_register(DMA_CHANNEL_CONTROL, &Item::control);
    reg(DMA_CHANNEL_CONFIG)
        .on_read([this](unsigned index) { return read_config(index); })
        .on_write([this](uint32_t config, unsigned index) { write_config(config, index); });
    config_.on_write([this](uint32_t, unsigned) { changed_.notify(); });
    reg(DMA_PERIPHERAL_ID_BYTE).on_read([](unsigned byte) {
        return DMA_PERIPHERAL_ID >> 8 * byte;
    });
    reg(DMA_PRIMECELL_ID_BYTE).on_read([](unsigned byte) { return DMA_PRIMECELL_ID >> 8 * byte; });
}

void Dma::reset() {
    RegisterBlock::reset();
    channels_ = {};
    soft_requests_ = {};
    raw_tc_ = raw_errors_ = 0;
    serving_ = DMA_CHANNELS;
    thread_.restart();
    master_.reset();
    update_outputs();
    activity_.end_all();
}

void Dma::connect_status_registers() {
    reg(DMA_INT_STATUS).on_read([this](unsigned) { return masked_tc() | masked_errors(); });
    reg(DMA_INT_TC_STATUS).on_read([this](unsigned) { return masked_tc(); });
    reg(DMA_INT_ERROR_STATUS).on_read([this](unsigned) { return masked_errors(); });
    reg(DMA_RAW_INT_TC_STATUS).on_read([this](unsigned) { return raw_tc_; });
    reg(DMA_RAW_INT_ERROR_STATUS).on_read([this](unsigned) { return raw_errors_; });
    reg(DMA_ENABLED_CHANNELS).on_read([this](unsigned) {
        return channels_with(DMA_CHANNEL_CONFIG_ENABLE_MASK);
    });
    reg(DMA_INT_TC_CLEAR).on_write([this](uint32_t channels, unsigned) {
        raw_tc_ &= ~channels;
        update_outputs();
    });
    reg(DMA_INT_ERROR_CLEAR).on_write([this](uint32_t channels, unsigned) {
        raw_errors_ &= ~channels;
        update_outputs();
    });
}

void Dma::connect_request_registers() {
    const auto connect = [this](uint32_t offset, uint32_t& pending) {
        reg(offset).on_read([&pending](unsigned) { return pending; });
        reg(offset).on_write([this, &pending](uint32_t lines, unsigned) {
            pending |= lines;
            changed_.notify();
        });
    };
    connect(DMA_SOFT_BURST, soft_requests_.burst);
    connect(DMA_SOFT_LAST_BURST, soft_requests_.burst);
    connect(DMA_SOFT_SINGLE, soft_requests_.single);
    connect(DMA_SOFT_LAST_SINGLE, soft_requests_.single);

    for (Line& line : context().lines.requests_in) {
        line.listen([this, &line](bool) {
            last_request_change_ = std::max(last_request_change_, line.since());
            if (is_busy_) changed_.notify();
        });
    }
}

void Dma::connect_item_register(uint32_t offset, uint32_t Item::*word) {
    reg(offset).on_read([this, word](unsigned index) { return channels_[index].item.*word; });
    reg(offset).on_write([this, word](uint32_t value, unsigned index) {
        if (channels_[index].is_enabled()) {
            misuse("a write to channel " + std::to_string(index) +
                   " was ignored, as it is enabled");
        } else {
            channels_[index].item.*word = value;
        }
    });
}

uint32_t Dma::read_config(unsigned index) const {
    const bool is_served = serving_ == index && clock().now() >= serving_since_;
    const bool is_active = is_served || channels_[index].holds_data();
    return channels_[index].config | (is_active ? DMA_CHANNEL_CONFIG_ACTIVE_MASK : 0);
}

void Dma::write_config(uint32_t config, unsigned index) {
    Channel& channel = channels_[index];
    channel.config = config;
    if (!channel.is_enabled()) {
        channel.flush();
        if (serving_ == index) serving_ = DMA_CHANNELS;
    }
    update_outputs();
    changed_.notify();
}

void Dma::serve_channels() {
    for (;;) {
        if (serve_one_step()) continue;
        if (is_busy_ && last_request_change_ >= clock().now()) {
            thread_.wait_ticks(1);
        } else {
            changed_.wait();
        }
    }
}

// A request line takes effect in the cycle after it rose.
Requests Dma::requests() const {
    Requests all = soft_requests_;
    uint32_t bit = 1;
    for (const Line& line : context().lines.requests_in) {
        if (line.level_in(clock().now() - 1)) all.burst |= bit;
        bit <<= 1;
    }
    return all;
}

// Channel 0 has the highest priority.
bool Dma::serve_one_step() {
    if (!is_busy_ || (config_.value() & DMA_CONFIG_ENABLE_MASK) == 0) return false;
    const Requests pending = requests();
    for (unsigned index = 0; index < DMA_CHANNELS; ++index) {
        const Step step = channels_[index].plan(pending);
        if (step.kind == Step::none) continue;
        const UnitSpan span(activity_, index);
        serving_ = index;
        serving_since_ = clock().now() + 1;
        if (step.kind == Step::refuse) {
            misuse("channel " + std::to_string(index) + " stopped: " + channels_[index].fault());
            thread_.wait_ticks(1);
            if (wait_for_commit()) end_job(index, true);
        } else {
            move_data(index, step);
        }
        serving_ = DMA_CHANNELS;
        return true;
    }
    return false;
}

void Dma::move_data(unsigned index, const Step& step) {
    Channel& channel = channels_[index];
    Channel::Buffer data = channel.fifo();
    const BusCommand command{step.address, step.beats, static_cast<uint8_t>(step.beat_bytes),
                             step.kind == Step::write, step.is_fixed};
    if (!run_command(index, command, data.data())) return;

    soft_requests_.burst &= ~step.served.burst;
    soft_requests_.single &= ~step.served.single;
    if (step.kind == Step::read) {
        channel.finish_read(step, data);
    } else {
        channel.finish_write(step);
        if (channel.is_item_done()) end_item(index);
    }
}

void Dma::end_item(unsigned index) {
    Channel& channel = channels_[index];
    if ((channel.item.control & DMA_CHANNEL_CONTROL_INTERRUPT_MASK) != 0) raw_tc_ |= 1U << index;
    BusCommand fetch{channel.item.next & DMA_CHANNEL_NEXT_ADDRESS_MASK, sizeof(Item) / 4};
    fetch.traffic = Traffic::descriptor;
    if (fetch.address == 0) {
        end_job(index, false);
        return;
    }
    channel.flush();
    update_outputs();
    Item next;
    if (!run_command(index, fetch, &next)) return;
    next.next &= next_mask;
    channel.item = next;
}

// Returns in the cycle in which the outcome shows. False if the channel has stopped.
bool Dma::run_command(unsigned index, const BusCommand& command, void* data) {
    const bool has_failed = master_.run(command, data).is_error;
    if (!wait_for_commit()) return false;
    if (has_failed) end_job(index, true);
    return !has_failed;
}

bool Dma::wait_for_commit() {
    thread_.wait_ticks(commit_ticks_);
    return serving_ != DMA_CHANNELS;
}

void Dma::end_job(unsigned index, bool has_failed) {
    channels_[index].config &= ~DMA_CHANNEL_CONFIG_ENABLE_MASK;
    channels_[index].flush();
    if (has_failed) raw_errors_ |= 1U << index;
    activity_.count_job();
    update_outputs();
}

uint32_t Dma::channels_with(uint32_t config_mask) const {
    uint32_t found = 0;
    for (unsigned index = 0; index < DMA_CHANNELS; ++index) {
        if ((channels_[index].config & config_mask) != 0) found |= 1U << index;
    }
    return found;
}

uint32_t Dma::masked_tc() const {
    return raw_tc_ & channels_with(DMA_CHANNEL_CONFIG_TC_INTERRUPT_MASK);
}

uint32_t Dma::masked_errors() const {
    return raw_errors_ & channels_with(DMA_CHANNEL_CONFIG_ERROR_INTERRUPT_MASK);
}

void Dma::update_outputs() {
    context().irq().set((masked_tc() | masked_errors()) != 0, clock().state_cycle());
    const bool is_busy = channels_with(DMA_CHANNEL_CONFIG_ENABLE_MASK) != 0;
    if (is_busy && !is_busy_) activity_.begin(Activity::busy);
    if (!is_busy && is_busy_) activity_.end(Activity::busy);
    is_busy_ = is_busy;
}

}  // namespace

BlockType block_type() {
    BlockType type;
    type.name = "dma";
    type.summary = "Eight DMA channels with the registers of Arm's PL080";
    type.takes_requests = true;
    type.is_accelerator = false;
    type.registers = register_map;
    type.make_model = [](const BlockContext& context) { return std::make_unique<Dma>(context); };
    type.rtl_parameters = [](const Settings&) { return RtlParameters{}; };
    type.units = [](const Settings&) {
        std::vector<std::string> names(DMA_CHANNELS, "channel");
        for (size_t index = 0; index < names.size(); ++index) names[index] += std::to_string(index);
        return names;
    };
    return type;
}

}  // namespace cryptovp::dma

#include "models/core/systemc_block.h"

#include <algorithm>

namespace cryptovp {

using sc_core::sc_time;

// SystemC's time stands still while the Clock's moves on. It catches up whenever the model is
// involved: at a beat, at the end of a transfer of its master, and when its next event is due.

SystemcBlock::SystemcBlock(const BlockContext& context, const Options& options)
    : SystemcBlock(systemc_name(context.type.name + "_bridge").c_str(), context, options) {}

SystemcBlock::SystemcBlock(const sc_core::sc_module_name& name, const BlockContext& context,
                           const Options& options)
    : sc_module(name),
      context_(context),
      has_master_(options.has_master),
      initiator_("slave", context.clock, context.type.base),
      irqs_("irq", context.type.irqs.size()),
      requests_("dma_request", context.type.dma_requests.size()),
      next_activity_(context.clock, [this] { catch_up(); }),
      master_(context.clock),
      master_stage_(context.clock, context.type.name + "_master", [this] { serve_master(); }) {
    master_socket_.register_b_transport(this, &SystemcBlock::master_transport);
    sc_core::sc_spawn([this] { serve_slave(); });

    Clock& clock = context.clock;
    const auto drive = [&](sc_core::sc_signal<bool>& signal, Line& line) {
        follow(signal, [&line, &clock](bool level) { line.set(level, clock.state_cycle()); });
    };
    for (size_t i = 0; i < irqs_.size(); ++i) drive(irqs_[i], context.irq(i));
    for (size_t i = 0; i < requests_.size(); ++i) drive(requests_[i], context.dma_request(i));

    BlockInfo info = context.info();
    info.knows_busy = options.drives_busy;
    info.knows_compute = options.drives_compute;
    Probe& probe = context.probe;
    const BlockId id = probe.add_block(info);
    follow(busy_, [&probe, &clock, id](bool level) {
        probe.activity(id, Activity::busy, level, clock.state_cycle());
        if (!level) probe.job_done(id, clock.state_cycle());
    });
    follow(compute_, [&probe, &clock, id](bool level) {
        probe.activity(id, Activity::compute, level, clock.state_cycle());
    });
    next_activity_.set(clock.moment());
}

sc_time SystemcBlock::period() const {
    return sc_time::from_value(context_.clock.kernel().period_picoseconds() /
                               context_.clock_ratio());
}

void SystemcBlock::follow(sc_core::sc_signal<bool>& signal, const std::function<void(bool)>& act) {
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.dont_initialize();
    options.set_sensitivity(&signal.value_changed_event());
    sc_core::sc_spawn([&signal, act] { act(signal.read()); }, nullptr, &options);
}

void SystemcBlock::reset() {
    if (!reset_) return;
    catch_up();
    reset_();
    settle();
}

void SystemcBlock::catch_up() {
    const sc_time now =
        sc_time::from_value(context_.clock.now() * context_.clock.kernel().period_picoseconds());
    if (now > sc_core::sc_time_stamp()) wait(now - sc_core::sc_time_stamp());
    settle();
}

void SystemcBlock::settle() {
    while (sc_core::sc_pending_activity_at_current_time()) wait(sc_core::SC_ZERO_TIME);
    next_activity_.cancel();
    if (!sc_core::sc_pending_activity_at_future_time()) return;
    const uint64_t period = context_.clock.kernel().period_picoseconds();
    const sc_time due = sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity();
    next_activity_.set((due.value() + period - 1) / period, Slot::device);
}

Reply SystemcBlock::data_phase(Beat& beat) {
    if (beat.bytes > sizeof(uint32_t)) return Reply::refusal();
    catch_up();
    if (beat_ == nullptr) {
        const RegisterInfo* info = context_.type.registers.find(beat.address - context_.type.base);
        beat.traffic = info == nullptr ? Traffic::control : traffic_of(*info, beat.is_write);
        beat_ = &beat;
        beat_arrived_.notify();
        settle();
    }
    if (!reply_) return {Reply::pending};
    beat_ = nullptr;
    return *std::exchange(reply_, std::nullopt);
}

void SystemcBlock::serve_slave() {
    for (;;) {
        wait(beat_arrived_);
        reply_ = initiator_.transport(*beat_);
    }
}

bool SystemcBlock::debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) {
    return initiator_.debug(address, data, bytes, is_write);
}

void SystemcBlock::master_transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    master_lock_.lock();
    request_ = &payload;
    request_arrived_.notify_now();
    wait(request_done_);
    master_lock_.unlock();
}

void SystemcBlock::serve_master() {
    for (;;) {
        while (request_ == nullptr) request_arrived_.wait();
        const tlm::tlm_response_status status = move(*request_);
        catch_up();
        std::exchange(request_, nullptr)->set_response_status(status);
        request_done_.notify();
        settle();
    }
}

// Words where the address allows them, and bytes at the ends.
tlm::tlm_response_status SystemcBlock::move(tlm::tlm_generic_payload& payload) {
    const uint32_t length = payload.get_data_length();
    const uint32_t width = payload.get_streaming_width();
    if (!has_master_ || payload.get_address() > UINT32_MAX) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (payload.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    if (width != 0 && width < length) return tlm::TLM_BURST_ERROR_RESPONSE;
    if (!payload.is_read() && !payload.is_write()) return tlm::TLM_OK_RESPONSE;
    for (uint32_t done = 0; done < length;) {
        BusCommand command{static_cast<Address>(payload.get_address() + done), (length - done) / 4};
        command.is_write = payload.is_write();
        if (command.address % 4 != 0 || command.beats == 0) {
            command.beat_bytes = 1;
            command.beats = std::min(length - done, 4 - command.address % 4);
        }
        if (master_.run(command, payload.get_data_ptr() + done).is_error) {
            return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        }
        done += command.beats * command.beat_bytes;
    }
    return tlm::TLM_OK_RESPONSE;
}

}  // namespace cryptovp

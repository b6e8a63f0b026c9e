// The model of rtl/aes/aes_core.sv, with the FIFOs on both sides of it.
#pragma once

#include <functional>

#include "models/aes/byte_fifo.h"
#include "models/aes/transform.h"

namespace cryptovp::aes {

class Core {
public:
    enum Unit : uint8_t { key_schedule, cipher, ghash, unit_count };

    // `on_change` is called in each tick in which a FIFO or is_done() changes.
    Core(const BlockContext& context, BlockActivity& activity, std::function<void()> on_change);

    // The work begins in the next tick, with empty FIFOs. The arguments outlive it.
    void start(const Job& job, const Key& key);
    // Drops the work. Call it in the tick after the RTL's stop_i, or from a register's callback.
    void stop();
    bool is_done() const { return now() >= done_from_; }
    bool has_mismatch() const { return has_mismatch_; }

    const ByteFifo& input() const { return input_; }
    const ByteFifo& output() const { return output_; }
    void push(const uint8_t* data, uint32_t bytes, bool ends_part);
    void pop(uint32_t bytes, bool ends_part);

    // For a thread: waits until a later tick, in which a FIFO or is_done() may be different.
    void wait_for_change();

private:
    struct Latencies {
        Tick expand;
        Tick block;
    };

    void serve_jobs();
    void hash_aad(Transform& transform);
    void transform_text(Transform& transform);
    void finish_tag(Transform& transform);

    void work_for(Unit unit, Tick ticks);
    void start_hash();
    void set_unit(Unit unit, bool is_active);
    void wait_for_fifos(bool needs_row, bool needs_room);
    TextBlock take_row();
    void give_row(const TextBlock& row);
    void note_change();

    Tick now() const { return clock_.tick(clock_ratio_); }
    const Latencies& latencies() const { return latencies_[job_->key_size]; }

    Clock& clock_;
    unsigned clock_ratio_;
    BlockActivity& activity_;
    std::function<void()> on_change_;
    std::array<Latencies, 3> latencies_{};
    Tick hash_ticks_;

    const Job* job_ = nullptr;  // While there is work.
    const Key* key_ = nullptr;
    Tick start_tick_ = 0;
    Tick hash_free_from_ = 0;
    Tick done_from_ = never;
    Tick changed_in_ = never;
    bool has_mismatch_ = false;
    std::array<bool, unit_count> is_active_{};
    BlockCipher block_cipher_;
    ByteFifo input_;
    ByteFifo output_;
    Event started_;
    Event changed_;
    Alarm hash_end_;
    Thread thread_;
};

}  // namespace cryptovp::aes

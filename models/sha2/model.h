// The model of rtl/sha2/sha2_top.sv. sha2.cpp has its registers and its hashing, and ring.cpp the
// work on a descriptor.
#pragma once

#include <optional>

#include "models/sha2/descriptor.h"

namespace cryptovp::sha2 {

class Sha2 : public RingAccelerator {
public:
    explicit Sha2(const BlockContext& context);

private:
    struct Latencies {
        Latencies(const LatencyTable& table, const std::string& family)
            : load(table.at("load." + family)), compress(table.at("compress." + family)) {}

        Tick load;  // From seeing a block's words in the FIFO to the first round.
        Tick compress;
    };

    // What rtl/sha2/sha2_feeder.sv takes from the FIFO.
    struct Message {
        Mode mode;
        uint64_t bytes;
        uint64_t prior_blocks;
        bool is_last;
    };

    Mode mode() const { return static_cast<Mode>(command() & mode_mask); }
    bool has(uint32_t option) const { return (command() & option) != 0; }
    uint8_t* word_at(unsigned index) { return &state_[size_t{4} * index]; }
    DescriptorHeader& descriptor_header() override { return descriptor_.header; }

    void on_start() override;
    ErrorCode run_register_job() override;
    void hash(const Message& message);
    MessageBlock load_block(size_t words, Tick ticks);
    void set_computing(bool is_computing, bool is_wide = false);
    void accept(uint32_t word);
    void update_request(Cycle since);
    void drop_job() override;
    void on_ring_stop() override { update_request(clock().state_cycle()); }
    void on_wipe() override { state_ = {}; }

    ErrorCode run_descriptor() override;
    ErrorCode authenticate();
    bool begin_message(uint32_t key_offset, uint32_t bytes);
    bool read_message();
    void await_digest();
    ErrorCode deliver_result();
    void serve_messages();

    Register& length_ = job_reg(SHA2_LENGTH);
    Register& prior_ = job_reg(SHA2_PRIOR);
    Register& dma_ = reg(SHA2_DMA);
    Latencies narrow_latencies_;
    Latencies wide_latencies_;
    Channel<uint32_t> input_;
    State state_{};
    bool is_computing_ = false;
    bool is_wide_ = false;  // The unit `wide_rounds` works.

    Descriptor descriptor_;
    std::optional<Message> ring_message_;  // While the feeder's thread has work.
    Event message_begun_;
    Event message_hashed_;
};

}  // namespace cryptovp::sha2

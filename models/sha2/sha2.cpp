#include "models/sha2/sha2.h"

#include <algorithm>
#include <utility>

#include "models/core/bytes.h"
#include "models/sha2/model.h"
#include "models/sha2/sha2_map.h"

namespace cryptovp::sha2 {
namespace {

constexpr uint32_t command_mask = mode_mask | SHA2_OPTION_RESUME | SHA2_OPTION_LAST;
constexpr uint32_t master_bytes = 4;

}  // namespace

Sha2::Sha2(const BlockContext& context)
    : RingAccelerator(context, SHA2_DESCRIPTOR_BYTES, master_bytes),
      narrow_latencies_(context.latencies, "sha256"),
      wide_latencies_(context.latencies, "sha512"),
      input_(context.clock, clock_ratio(), SHA2_FIFO_WORDS),
      message_begun_(context.clock),
      message_hashed_(context.clock) {
    reg(SHA2_DATA).on_write([this](uint32_t word, unsigned) { accept(word); });
    reg(SHA2_ROOM).on_read(
        [this](unsigned) { return is_on_ring() ? 0 : SHA2_FIFO_WORDS - input_.level(); });
    dma_.on_write([this](uint32_t, unsigned) { update_request(cycle_of_next_tick()); });
    job_reg(SHA2_STATE)
        .on_read([this](unsigned index) {
            return is_on_ring() ? 0 : load_little_endian(word_at(index), 4);
        })
        .on_write([this](uint32_t word, unsigned index) {
            store_little_endian(word_at(index), 4, word);
        });
    add_thread("feeder", [this] { serve_messages(); });
}

void Sha2::on_start() {
    if (!is_on_ring() && !has(SHA2_OPTION_RESUME)) state_ = initial_state(mode());
    update_request(cycle_of_next_tick());
}

ErrorCode Sha2::run_register_job() {
    const uint64_t bytes = length_.value();
    const bool is_last = has(SHA2_OPTION_LAST);
    if (has(~command_mask)) return ACCEL_ERROR_COMMAND;
    if (!is_last && (bytes == 0 || bytes % block_bytes(mode()) != 0)) return ACCEL_ERROR_ARGUMENT;
    hash({mode(), bytes, prior_.value(), is_last});
    return ACCEL_ERROR_NONE;
}

void Sha2::hash(const Message& message) {
    const auto [mode, bytes, prior_blocks, is_last] = message;
    const Latencies& latencies = mode >= Mode::sha384 ? wide_latencies_ : narrow_latencies_;
    const uint64_t blocks = is_last ? padded_blocks(mode, bytes) : bytes / block_bytes(mode);
    uint64_t words_left = (bytes + 3) / 4;
    for (uint64_t index = 0; index < blocks; ++index) {
        const size_t words = std::min<uint64_t>(words_left, block_bytes(mode) / 4);
        words_left -= words;
        MessageBlock block = load_block(words, latencies.load);
        if (is_last) pad(mode, block, index, bytes, prior_blocks);
        set_computing(true, mode >= Mode::sha384);
        wait_ticks(latencies.compress);
        set_computing(false);
        compress(mode, state_, block);
    }
}

// The FIFO frees the words in the load's last tick.
MessageBlock Sha2::load_block(size_t words, Tick ticks) {
    input_.wait_for_items(words);
    wait_ticks(std::max<Tick>(ticks, 1) - 1);
    MessageBlock block{};
    for (size_t i = 0; i < words; ++i) store_little_endian(&block[4 * i], 4, input_.pop());
    update_request(cycle_of_next_tick());
    wait_ticks(1);
    return block;
}

// A span would outlast a failed descriptor by the tick that its thread takes to restart.
void Sha2::set_computing(bool is_computing, bool is_wide) {
    if (std::exchange(is_wide_, is_wide) != is_wide) {
        is_wide ? activity().begin_unit(0) : activity().end_unit(0);
    }
    if (std::exchange(is_computing_, is_computing) == is_computing) return;
    if (is_computing) {
        activity().begin(Activity::compute);
    } else {
        activity().end(Activity::compute);
    }
}

void Sha2::accept(uint32_t word) {
    if (is_on_ring() || input_.room() == 0) {
        report_error(ACCEL_ERROR_FIFO, "a word was written to the full FIFO, and dropped");
        return;
    }
    input_.push(word);
    update_request(cycle_of_next_tick());
}

void Sha2::update_request(Cycle since) {
    const bool has_room = SHA2_FIFO_WORDS - input_.next_level() >= SHA2_DMA_BURST_WORDS;
    context().dma_request(0).set(dma_.value() != 0 && has_room && !is_on_ring(), since);
}

void Sha2::drop_job() {
    if (is_on_ring()) state_ = {};
    ring_message_.reset();
    set_computing(false);
    input_.clear();
    update_request(cycle_of_next_tick());
}

BlockType block_type() {
    BlockType type;
    type.name = "sha2";
    type.summary = "SHA-224, SHA-256, SHA-384 and SHA-512, with a descriptor ring for HMAC";
    type.request_count = 1;
    type.registers = register_map;
    type.make_model = [](const BlockContext& context) { return std::make_unique<Sha2>(context); };
    type.rtl_parameters = [](const Settings&) { return RtlParameters{}; };
    type.units = [](const Settings&) { return std::vector<std::string>{"wide_rounds"}; };
    return type;
}

}  // namespace cryptovp::sha2

#include "models/ipsec/ipsec.h"

#include <algorithm>

#include "models/core/bytes.h"
#include "models/ipsec/ipsec_map.h"
#include "models/ipsec/model.h"

namespace cryptovp::ipsec {
namespace {

Cores cores_of(const Settings& settings) {
    const std::string& cores = settings.text("ipsec.cores");
    return {cores != "512", cores != "256"};
}

}  // namespace

Ipsec::Ipsec(const BlockContext& context)
    : Accelerator(context, {true, true}),
      cores_(cores_of(context.settings)),
      bus_bytes_(static_cast<uint32_t>(context.settings.integer("bus.data_bits") / 8)),
      changed_(context.clock),
      core_(context, activity(), [this] {
          changed_.notify_now();
          if (!is_on_ring_) update_requests(now());
      }) {
    reg(IPSEC_CORES).on_read([this](unsigned) {
        return (cores_.has_256 ? IPSEC_CORES_HAS_256_MASK : 0) |
               (cores_.has_512 ? IPSEC_CORES_HAS_512_MASK : 0);
    });
    connect_job_registers();
    connect_stream_registers();
    ring_.on_doorbell([this] {
        is_ringing_ = true;
        start_job();
        is_ringing_ = false;
    });
}

void Ipsec::connect_job_registers() {
    job_reg(IPSEC_LENGTH).on_write([this](uint32_t bytes, unsigned) { job_.length = bytes; });
    job_reg(IPSEC_SKIP).on_write([this](uint32_t bytes, unsigned) { job_.data_address = bytes; });
    job_reg(IPSEC_PREFIX).on_write([this](uint32_t bytes, unsigned) {
        job_.prefix_bytes = static_cast<uint16_t>(bytes);
    });
    store_words(IPSEC_SUFFIX, job_.suffix.data());
    store_words(IPSEC_IV, job_.iv.data());
    for (const uint32_t offset : {IPSEC_CIPHER_KEY, IPSEC_NONCE, IPSEC_MAC_KEY}) {
        store_words(offset, &keys_.bytes[offset - IPSEC_CIPHER_KEY]);
    }
    reg(IPSEC_RESULT).on_read([this](size_t index) {
        return is_busy() ? 0 : static_cast<uint32_t>(load_little_endian(&result_[4 * index], 4));
    });
}

void Ipsec::store_words(uint32_t offset, uint8_t* bytes) {
    job_reg(offset).on_write(
        [bytes](uint32_t word, size_t index) { store_little_endian(bytes + 4 * index, 4, word); });
}

void Ipsec::connect_stream_registers() {
    reg(IPSEC_FIFO).on_read([this](unsigned) {
        return room(now()) / 4 << IPSEC_FIFO_ROOM_SHIFT | level(now()) / 4
                                                              << IPSEC_FIFO_FILLED_SHIFT;
    });
    reg(IPSEC_DATA_IN).on_write([this](uint32_t word, unsigned) { push_word(word); });
    reg(IPSEC_DATA_OUT).on_take([this](unsigned) { return pop_word(); });
}

void Ipsec::push_word(uint32_t word) {
    if (room(now()) == 0) {
        report_error(ACCEL_ERROR_FIFO, "DATA_IN was written while it had no room");
        return;
    }
    store_little_endian(core_.input(), 4, word);
    core_.push(4);
    update_requests(now() + 1);
}

uint32_t Ipsec::pop_word() {
    if (level(now()) == 0) {
        report_error(ACCEL_ERROR_FIFO, "DATA_OUT was read while it was empty");
        return 0;
    }
    const auto word = static_cast<uint32_t>(load_little_endian(core_.output(), 4));
    core_.pop(4);
    update_requests(now() + 1);
    return word;
}

// A request stands for a burst, or for all that is left if that is less.
void Ipsec::update_requests(Tick tick) {
    const auto fits = [this](uint32_t ready, uint32_t left) {
        return ready != 0 && ready >= std::min(4 * burst_beats(), left);
    };
    const Cycle since = clock().state_cycle();
    context().dma_request(0).set(fits(room(tick), core_.input_left()), since);
    context().dma_request(1).set(fits(level(tick), core_.output_left()), since);
}

void Ipsec::on_start() {
    is_on_ring_ = is_ringing_;
}

void Ipsec::on_abort() {
    core_.stop();
    result_ = {};
    ring_.turn_off();
    update_requests(now());
}

void Ipsec::on_wipe() {
    job_ = {};
    keys_ = {};
}

// One busy period lasts until the ring is empty.
ErrorCode Ipsec::run_job() {
    for (;;) {
        result_ = {};
        const ErrorCode code = is_on_ring_ ? run_descriptor() : run_register_job();
        wait_ticks(1);
        end_job(code);
        if (code != ACCEL_ERROR_NONE || !ring_.has_next()) return code;
        is_on_ring_ = true;
    }
}

void Ipsec::end_job(ErrorCode code) {
    core_.stop();
    activity().count_job();
    if (code != ACCEL_ERROR_NONE) result_ = {};
    if (!is_on_ring_) return;
    if (code != ACCEL_ERROR_NONE) {
        ring_.turn_off();
        return;
    }
    ring_.advance();
    raise(IPSEC_IRQ_DESCRIPTOR);
}

ErrorCode Ipsec::run_register_job() {
    job_.command = static_cast<uint16_t>(command());
    const ErrorCode fault = command() > UINT16_MAX ? ACCEL_ERROR_COMMAND : job_.fault(cores_);
    wait_ticks(1);
    if (fault != ACCEL_ERROR_NONE) return fault;
    core_.start(job_, keys_);
    while (!core_.is_done()) changed_.wait();
    result_ = core_.result();
    wait_ticks(1);
    return ACCEL_ERROR_NONE;
}

BlockType block_type() {
    BlockType type;
    type.name = "ipsec";
    type.summary = "AES-CTR and HMAC-Groestl on one shared round, with a descriptor ring";
    type.request_count = 2;
    type.settings = {
        SettingSpec::choice("ipsec.cores", {"both", "256", "512"},
                            "Groestl-256 with AES-128, Groestl-512 with AES-256, or both"),
        SettingSpec::choice("ipsec.round", {"logic", "tbox"},
                            "S-boxes and multipliers as logic, or merged into ROMs"),
    };
    type.registers = register_map;
    type.make_model = [](const BlockContext& context) { return std::make_unique<Ipsec>(context); };
    type.rtl_parameters = [](const Settings& settings) {
        const Cores cores = cores_of(settings);
        return RtlParameters{{"DataBits", settings.integer("bus.data_bits")},
                             {"Has256", cores.has_256},
                             {"Has512", cores.has_512},
                             {"TBox", settings.text("ipsec.round") == "tbox"}};
    };
    type.units = [](const Settings&) {
        return std::vector<std::string>{"loader", "unloader", "wide_rounds"};
    };
    return type;
}

}  // namespace cryptovp::ipsec

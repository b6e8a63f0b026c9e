#include "models/net/net.h"

#include <algorithm>
#include <array>
#include <utility>

#include "models/core/bus/master_port.h"
#include "models/core/device/register_block.h"
#include "models/net/net_map.h"
#include "models/net/net_regs.h"
#include "models/net/receiver.h"

namespace cryptovp::net {
namespace {

using Descriptor = std::array<uint32_t, NET_WORD_RESULT + 1>;

struct Ring {
    Register& base;
    Register& size;
    Register& submitted;
    Register& completed;
    uint32_t control_mask;
    uint32_t irq_mask;
    uint32_t slot = 0;

    Address word_address(unsigned word) const {
        return base.value() + slot * NET_DESCRIPTOR_BYTES + 4 * word;
    }
};

// One engine serves the two rings in turn, a whole frame at a time.
class Net final : public RegisterBlock, private PacketPort {
public:
    explicit Net(const BlockContext& context);

    MasterLink* master_link() override { return &master_; }
    void reset() override;
    PacketPort* packet_port() override { return this; }

private:
    void attach(FrameSource* source, FrameSink* sink) override;
    void wire_ring(Ring& ring);
    void control_written();
    uint32_t status() const;
    void update_irq();

    void serve_rings();
    bool is_on(const Ring& ring) const { return (control_.value() & ring.control_mask) != 0; }
    bool is_looped() const { return (control_.value() & NET_CONTROL_LOOPBACK_MASK) != 0; }
    uint8_t burst_beats() const { return static_cast<uint8_t>(burst_.value() + 1); }
    bool has_descriptor(const Ring& ring) const;
    bool receive();
    bool transmit();
    uint32_t store_frame(const Arrival& arrival, Descriptor& descriptor);
    uint32_t send_frame(const Descriptor& descriptor);
    bool move_frame(Address address, std::vector<uint8_t>& bytes, bool is_write);
    bool move_words(Descriptor& descriptor, unsigned first, unsigned last, bool is_write);
    void complete(Descriptor& descriptor, unsigned first_word);

    Register& control_ = reg(NET_CONTROL);
    Register& irq_enable_ = reg(NET_IRQ_ENABLE);
    Register& irq_status_ = reg(NET_IRQ_STATUS);
    Register& burst_ = reg(NET_BURST);
    Ring rx_{reg(NET_RX_BASE),      reg(NET_RX_SIZE),         reg(NET_RX_SUBMITTED),
             reg(NET_RX_COMPLETED), NET_CONTROL_RECEIVE_MASK, NET_IRQ_STATUS_RECEIVED_MASK};
    Ring tx_{reg(NET_TX_BASE),      reg(NET_TX_SIZE),          reg(NET_TX_SUBMITTED),
             reg(NET_TX_COMPLETED), NET_CONTROL_TRANSMIT_MASK, NET_IRQ_STATUS_SENT_MASK};

    FrameSource* source_ = nullptr;
    FrameSink* sink_ = nullptr;
    uint8_t beat_bytes_;
    Ring* serving_ = nullptr;
    bool has_error_ = false;
    bool has_reported_end_ = false;
    std::vector<uint8_t> beats_;
    MasterPort master_{clock()};
    Event work_{clock()};
    PortProbe& probe_ = probe_for_port(context().probe, context().name);
    Receiver receiver_{context(), probe_, [this] { work_.notify(); }};
    Thread engine_{clock(), "engine", [this] { serve_rings(); }};
};

Net::Net(const BlockContext& context)
    : RegisterBlock(context),
      beat_bytes_(static_cast<uint8_t>(context.settings.integer("bus.data_bits") / 8)) {
    control_.on_write([this](uint32_t, unsigned) { control_written(); });
    irq_enable_.on_write([this](uint32_t, unsigned) { update_irq(); });
    irq_status_.on_write([this](uint32_t, unsigned) { update_irq(); });
    reg(NET_STATUS).on_read([this](unsigned) { return status(); });
    reg(NET_LINK_TYPE).on_read([this](unsigned) {
        return static_cast<uint32_t>(source_ != nullptr ? source_->link_type()
                                                        : LinkType::ethernet);
    });
    reg(NET_LOST).on_read(
        [this](unsigned) { return static_cast<uint32_t>(receiver_.frames_lost()); });
    wire_ring(rx_);
    wire_ring(tx_);
}

void Net::attach(FrameSource* source, FrameSink* sink) {
    source_ = source;
    sink_ = sink;
    receiver_.attach(source);
}

void Net::wire_ring(Ring& ring) {
    const auto is_running = [this, &ring] { return is_on(ring) || serving_ == &ring; };
    ring.base.lock_while(is_running);
    ring.size.lock_while(is_running).on_write([this, &ring](uint32_t size, unsigned) {
        if (size > NET_MAX_RING_SIZE) {
            misuse("a ring of more than 1,024 descriptors was given the size 0");
            ring.size.set(0);
        }
        ring.submitted.set(0);
        ring.completed.set(0);
        ring.slot = 0;
    });
    ring.submitted.on_write([this, &ring](uint32_t submitted, unsigned) {
        if (static_cast<uint16_t>(submitted - ring.completed.value()) > ring.size.value()) {
            misuse("more descriptors were submitted than the ring holds, so it waits");
        }
        work_.notify();
    });
}

void Net::reset() {
    RegisterBlock::reset();
    master_.reset();
    engine_.restart();
    receiver_.reset();
    serving_ = nullptr;
    rx_.slot = 0;
    tx_.slot = 0;
    control_written();
    update_irq();
}

void Net::control_written() {
    has_error_ = false;
    if (!is_on(rx_)) has_reported_end_ = false;
    receiver_.listen(is_on(rx_));
    work_.notify();
}

uint32_t Net::status() const {
    return (serving_ != nullptr ? NET_STATUS_BUSY_MASK : 0) |
           (source_ != nullptr ? NET_STATUS_LINK_MASK : 0) |
           (has_error_ ? NET_STATUS_ERROR_MASK : 0);
}

void Net::update_irq() {
    context().irq().set((irq_status_.value() & irq_enable_.value()) != 0, clock().state_cycle());
}

void Net::serve_rings() {
    for (;;) {
        const bool has_received = receive();
        if (!transmit() && !has_received) work_.wait();
    }
}

bool Net::has_descriptor(const Ring& ring) const {
    const auto waiting = static_cast<uint16_t>(ring.submitted.value() - ring.completed.value());
    return is_on(ring) && waiting != 0 && waiting <= ring.size.value();
}

bool Net::receive() {
    if (!has_descriptor(rx_)) return false;
    const Arrival* arrival = receiver_.front();
    if (arrival == nullptr && (!receiver_.has_ended() || has_reported_end_ || is_looped())) {
        return false;
    }
    serving_ = &rx_;
    Descriptor descriptor{};
    if (arrival == nullptr) {
        has_reported_end_ = true;
        descriptor[NET_WORD_RESULT] = NET_RESULT_END;
        complete(descriptor, NET_WORD_LENGTH);
    } else if (move_words(descriptor, NET_WORD_ADDRESS, NET_WORD_LENGTH, false)) {
        descriptor[NET_WORD_RESULT] = store_frame(*arrival, descriptor);
        receiver_.pop();
        complete(descriptor, NET_WORD_LENGTH);
    }
    serving_ = nullptr;
    return true;
}

bool Net::transmit() {
    if (!has_descriptor(tx_)) return false;
    serving_ = &tx_;
    Descriptor descriptor{};
    if (move_words(descriptor, NET_WORD_ADDRESS, NET_WORD_NANOSECONDS, false)) {
        descriptor[NET_WORD_RESULT] = send_frame(descriptor);
        complete(descriptor, NET_WORD_RESULT);
    }
    serving_ = nullptr;
    return true;
}

uint32_t Net::store_frame(const Arrival& arrival, Descriptor& descriptor) {
    const Frame& frame = arrival.frame;
    const auto index = static_cast<uint32_t>(arrival.number);
    probe_.frame_stored(index, descriptor[NET_WORD_ADDRESS], descriptor[NET_WORD_LENGTH]);
    std::vector<uint8_t> bytes = frame.bytes;
    bytes.resize(std::min<size_t>(bytes.size(), descriptor[NET_WORD_LENGTH]));
    descriptor[NET_WORD_LENGTH] = static_cast<uint32_t>(bytes.size());
    descriptor[NET_WORD_INDEX] = index;
    descriptor[NET_WORD_CUT] =
        frame.cut_bytes + static_cast<uint32_t>(frame.bytes.size() - bytes.size());
    descriptor[NET_WORD_SECONDS] = frame.seconds;
    descriptor[NET_WORD_NANOSECONDS] = frame.nanoseconds;
    return move_frame(descriptor[NET_WORD_ADDRESS], bytes, true) ? NET_RESULT_DONE : NET_RESULT_BUS;
}

uint32_t Net::send_frame(const Descriptor& descriptor) {
    const uint32_t length = descriptor[NET_WORD_LENGTH];
    if (length > NET_MAX_SEND_BYTES) {
        misuse("a frame of more than 128 KiB was not sent");
        return NET_RESULT_TOO_LONG;
    }
    Frame frame{std::vector<uint8_t>(length), descriptor[NET_WORD_CUT],
                descriptor[NET_WORD_SECONDS], descriptor[NET_WORD_NANOSECONDS]};
    if (!move_frame(descriptor[NET_WORD_ADDRESS], frame.bytes, false)) return NET_RESULT_BUS;
    if (is_looped()) {
        receiver_.admit(std::move(frame));
    } else {
        probe_.frame_out({descriptor[NET_WORD_INDEX], frame.seconds, frame.nanoseconds},
                         descriptor[NET_WORD_ADDRESS], length, clock().now());
        if (sink_ != nullptr) sink_->write(frame);
    }
    return NET_RESULT_DONE;
}

// Only whole bus words move. A write puts zeros into their bytes outside the frame.
bool Net::move_frame(Address address, std::vector<uint8_t>& bytes, bool is_write) {
    if (bytes.empty()) return true;
    const uint32_t lead_bytes = address % beat_bytes_;
    const auto beats =
        static_cast<uint32_t>((lead_bytes + bytes.size() + beat_bytes_ - 1) / beat_bytes_);
    beats_.assign(size_t{beats} * beat_bytes_, 0);
    if (is_write) std::copy(bytes.begin(), bytes.end(), beats_.begin() + lead_bytes);
    const BusCommand command{address, beats, beat_bytes_, is_write, false, burst_beats()};
    if (master_.run(command, beats_.data()).is_error) {
        misuse("a frame's buffer gave a bus error");
        return false;
    }
    if (!is_write) std::copy_n(beats_.begin() + lead_bytes, bytes.size(), bytes.begin());
    return true;
}

// Reads or writes part of the descriptor being served. An error response stops the port.
bool Net::move_words(Descriptor& descriptor, unsigned first, unsigned last, bool is_write) {
    BusCommand command{serving_->word_address(first), last - first + 1, 4, is_write};
    command.burst_beats = burst_beats();
    command.traffic = Traffic::descriptor;
    if (!master_.run(command, &descriptor.at(first)).is_error) return true;
    misuse("a descriptor gave a bus error, which stopped the port");
    control_.set(0);
    control_written();
    has_error_ = true;
    irq_status_.set(irq_status_.value() | NET_IRQ_STATUS_ERROR_MASK);
    update_irq();
    return false;
}

void Net::complete(Descriptor& descriptor, unsigned first_word) {
    if (!move_words(descriptor, first_word, NET_WORD_RESULT, true)) return;
    Ring& ring = *serving_;
    ring.slot = (ring.slot + 1) % ring.size.value();
    ring.completed.set(static_cast<uint16_t>(ring.completed.value() + 1));
    irq_status_.set(irq_status_.value() | ring.irq_mask);
    update_irq();
}

}  // namespace

BlockType block_type() {
    BlockType type;
    type.name = "net";
    type.summary = "Packet port with descriptor rings, fed from and written to capture files";
    type.has_packet_port = true;
    type.is_accelerator = false;
    type.settings = {SettingSpec::real("net.rate_mbps", 0, 0, 1e6,
                                       "The line rate at which frames arrive, and may be lost; "
                                       "with 0 they wait for the firmware")};
    type.registers = register_map;
    type.make_model = [](const BlockContext& context) { return std::make_unique<Net>(context); };
    return type;
}

}  // namespace cryptovp::net

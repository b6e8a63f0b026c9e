#include "models/core/device/register_block.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "models/core/bytes.h"

namespace cryptovp {

Register& Register::on_read(Reader reader) {
    reader_ = std::move(reader);
    return *this;
}

Register& Register::on_take(Reader taker) {
    taker_ = std::move(taker);
    return *this;
}

Register& Register::on_write(Writer writer) {
    writer_ = std::move(writer);
    return *this;
}

Register& Register::lock_while(std::function<bool()> is_locked) {
    is_locked_ = std::move(is_locked);
    return *this;
}

inline uint32_t Register::peek(unsigned index) const {
    return (reader_ ? reader_(index) : values_[index]) & info_.read_mask;
}

void Register::store(uint32_t value, uint32_t lanes, unsigned index) {
    const uint32_t stored = info_.write_mask & lanes;
    values_[index] = (values_[index] & ~stored & ~(value & info_.clear_mask)) | (value & stored);
    if (writer_) writer_(value & (info_.write_mask | info_.clear_mask | info_.pulse_mask), index);
}

RegisterBlock::RegisterBlock(const BlockContext& context, Port port)
    : context_(context),
      port_(port),
      registers_(context.type.registers.begin(), context.type.registers.end()) {}

void RegisterBlock::reset() {
    for (Register& each : registers_) each.reset();
    reset_in_ = clock().now();
}

Register& RegisterBlock::reg(uint32_t offset) {
    Register* found = place_of(offset).reg;
    if (found == nullptr) throw std::logic_error(context_.name + " has no such register");
    return *found;
}

inline const RegisterBlock::Place& RegisterBlock::place_of(uint32_t offset) {
    Place& place = recent_places_[offset / 4 % recent_places_.size()];
    if (place.offset == offset) return place;
    const RegisterMap& map = context_.type.registers;
    const RegisterInfo* info = map.find(offset);
    if (info == nullptr) return place = {nullptr, 0, offset};
    return place = {&registers_[info - map.begin()], (offset - info->offset) / info->stride,
                    offset};
}

Reply RegisterBlock::data_phase(Beat& beat) {
    const uint32_t offset = beat.address - context_.base;
    const Place& place = place_of(offset);
    Register* const target = place.reg;
    const unsigned index = place.index;
    beat.traffic = Traffic::control;
    if (target == nullptr && port_ == Port::apb) {
        misuse(fmt::format("no register is at offset 0x{:x}; it reads as zero", offset));
        if (!beat.is_write) beat.data = 0;
        return {};
    }
    if (target == nullptr) return refuse(beat, "no register is there");
    beat.traffic = traffic_of(target->info_, beat.is_write);
    if (beat.bytes > 4 || (beat.bytes < 4 && port_ == Port::ahb)) {
        return refuse(beat, "its registers take only 32-bit accesses");
    }
    // The port took this beat's address before the reset, and has forgotten it.
    if (clock().now() == reset_in_) return Reply::refusal();
    if (beat.is_write) {
        write({target, index}, beat);
    } else {
        const uint32_t word = target->taker_ ? target->taker_(index) : target->peek(index);
        beat.data = low_bytes(word >> (8 * (beat.address % 4)), beat.bytes);
    }
    return {};
}

void RegisterBlock::write(const Place& place, const Beat& beat) {
    Register& target = *place.reg;
    if (!target.info_.is_writable()) {
        misuse(fmt::format("a write to the read-only register {} was ignored", target.info_.name));
    } else if (target.is_locked_ && target.is_locked_()) {
        misuse(fmt::format("a write to {} was ignored, as it is in use", target.info_.name));
    } else {
        const unsigned shift = 8 * (beat.address % 4);
        const auto lanes = static_cast<uint32_t>(low_bytes(UINT32_MAX, beat.bytes) << shift);
        target.store(static_cast<uint32_t>(beat.data << shift) & lanes, lanes, place.index);
    }
}

Reply RegisterBlock::refuse(const Beat& beat, const char* reason) const {
    misuse(fmt::format("a {}-byte {} at offset 0x{:x} got a bus error: {}", beat.bytes,
                       beat.is_write ? "write" : "read", beat.address - context_.base, reason));
    return Reply::refusal();
}

bool RegisterBlock::debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) {
    const uint32_t offset = address - context_.base;
    if (is_write) {
        const Place place = place_of(offset);
        if (place.reg == nullptr || bytes != 4 || offset % 4 != 0) return false;
        Beat beat{offset, 4, true};
        beat.data = load_little_endian(data, bytes);
        write(place, beat);
        return true;
    }
    // A debugger reads a whole block at once, so the gaps between registers read as zero.
    for (uint32_t at = offset; at != offset + bytes; ++at) {
        const Place place = place_of(at);
        const uint32_t word = place.reg == nullptr ? 0 : place.reg->peek(place.index);
        *data++ = static_cast<uint8_t>(word >> (8 * (at % 4)));
    }
    return true;
}

void RegisterBlock::misuse(const std::string& what) const {
    context_.diagnostics.misuse(context_.name, what);
}

void RegisterBlock::not_modelled(const std::string& what) const {
    context_.diagnostics.not_modelled(context_.name, what);
}

}  // namespace cryptovp

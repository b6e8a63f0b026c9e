// The base of every model with registers.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "models/core/device/block.h"

namespace cryptovp {

// A register, or an array of them, with the access rights and reset value of its SystemRDL.
// Callbacks run in the data phase of the access; what they change shows in the next cycle.
class Register {
public:
    using Reader = std::function<uint32_t(unsigned index)>;
    using Writer = std::function<void(uint32_t value, unsigned index)>;

    explicit Register(const RegisterInfo& info) : info_(info) { reset(); }

    uint32_t value(unsigned index = 0) const { return values_[index]; }
    void set(uint32_t value, unsigned index = 0) { values_[index] = value; }
    const std::vector<uint32_t>& values() const { return values_; }
    void reset() { values_.assign(info_.count, info_.reset_value); }

    // Computes what a read gives. It has no side effect, so the debugger calls it too.
    Register& on_read(Reader reader);
    // Replaces on_read for reads from the bus, and may have a side effect such as a FIFO pop.
    Register& on_take(Reader taker);
    // Called after the write was stored, with the bits that firmware wrote.
    Register& on_write(Writer writer);
    // A write while `is_locked` holds is ignored, and reported as a misuse.
    Register& lock_while(std::function<bool()> is_locked);

private:
    friend class RegisterBlock;

    uint32_t peek(unsigned index) const;
    void store(uint32_t value, uint32_t lanes, unsigned index);

    const RegisterInfo& info_;
    std::vector<uint32_t> values_;
    Reader reader_;
    Reader taker_;
    Writer writer_;
    std::function<bool()> is_locked_;
};

// An offset with no register, or an access that is not a word, gets an error response; on an APB
// port the first reads as zero and the second works. A write to a read-only register is ignored,
// and write-only bits read as zero.
class RegisterBlock : public Block, private SlaveLink {
public:
    SlaveLink& slave_link() override { return *this; }
    void reset() override;

protected:
    enum class Port : uint8_t { ahb, apb };
    explicit RegisterBlock(const BlockContext& context, Port port = Port::ahb);

    // For members: Register& length_ = reg(FOO_LENGTH);
    Register& reg(uint32_t offset);

    const BlockContext& context() const { return context_; }
    Clock& clock() const { return context_.clock; }

    void misuse(const std::string& what) const;
    void not_modelled(const std::string& what) const;

private:
    struct Place {
        Register* reg = nullptr;
        unsigned index = 0;
        uint32_t offset = UINT32_MAX;
    };

    Reply data_phase(Beat& beat) override;
    bool debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) override;
    std::optional<DirectTarget> direct_target() override { return DirectTarget{}; }

    const Place& place_of(uint32_t offset);
    void write(const Place& place, const Beat& beat);
    Reply refuse(const Beat& beat, const char* reason) const;

    BlockContext context_;
    Port port_;
    std::vector<Register> registers_;
    std::array<Place, 16> recent_places_;
    Cycle reset_in_ = never;
};

}  // namespace cryptovp

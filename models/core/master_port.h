// The model of rtl/common/ahb_master.sv: the one way in which a model masters the bus.
#pragma once

#include <cstdint>

#include "models/core/ahb.h"
#include "models/core/stage.h"

namespace cryptovp {

struct BusCommand {
    Address address = 0;  // Rounded down to a multiple of `beat_bytes`.
    uint32_t beats = 1;   // At least 1.
    uint8_t beat_bytes = 4;
    bool is_write = false;
    bool is_fixed = false;  // Every beat goes to the same address, as a single transfer.
    uint8_t burst_beats = max_burst_beats;  // From 1 to 16.
    Traffic traffic = Traffic::payload;
};

struct BusOutcome {
    bool is_error = false;
    bool is_status = false;   // The last beat read a register marked as status.
    uint32_t beats_done = 0;  // Without the one that failed; those after it are not tried.
};

// Runs one command at a time, as bursts whose phases overlap. With no rival, a command of N beats
// at w wait states that starts in bus cycle c returns in the first tick of c + 2 + N(1 + w).
class MasterPort : public MasterLink {
public:
    explicit MasterPort(Clock& clock) : clock_(clock) {}

    // These wait, so only a stage may call them. `data` holds the beats, little-endian.
    BusOutcome run(const BusCommand& command, void* data);
    // For the CPU, whose address phase is in the present cycle: it returns one cycle sooner.
    BusOutcome run_now(const BusCommand& command, void* data);

    // Whole words from an aligned address. False after an error response.
    bool read(Address address, void* data, uint32_t bytes, Traffic traffic = Traffic::payload);
    bool write(Address address, const void* data, uint32_t bytes,
               Traffic traffic = Traffic::payload);

    // Drops the command, for a stage that is being restarted. A beat under way still ends.
    void abort();
    bool is_busy() const { return waiter_ != nullptr; }

    bool take_address(Beat& beat) override;
    uint64_t write_data() const override { return write_data_; }
    void complete(const Beat& beat, bool is_error, Cycle last_cycle) override;
    MergedBurst take_burst() override;

private:
    BusOutcome run_from(Cycle cycle, const BusCommand& command, void* data);
    uint32_t next_burst_beats() const;
    uint8_t* beat_data(uint32_t beat) const { return data_ + size_t{beat} * command_.beat_bytes; }
    void advance(uint32_t beats);

    Clock& clock_;
    Stage* waiter_ = nullptr;
    BusCommand command_;  // Its address is that of the next beat.
    BusOutcome outcome_;
    uint8_t* data_ = nullptr;
    uint32_t beats_taken_ = 0;
    uint32_t beats_left_in_burst_ = 0;
    uint64_t write_data_ = 0;
    bool has_live_beat_ = false;  // The beat taken last belongs to the present command.
    bool is_merged_ = false;
};

}  // namespace cryptovp

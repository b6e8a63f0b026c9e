// The model of rtl/common/ahb_master.sv: the one way in which a model masters the bus.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/core/bus/bus_command.h"
#include "models/core/kernel/thread.h"

namespace cryptovp {

// Runs one command at a time, as bursts whose phases overlap. With no rival, a command of N beats
// at w wait states that starts in bus cycle c returns in the first tick of c + 2 + N(1 + w).
class MasterPort : public MasterLink {
public:
    explicit MasterPort(Clock& clock) : clock_(clock) {}

    // These wait, so only a thread may call them. `data` holds the beats, little-endian.
    BusOutcome run(const BusCommand& command, void* data);
    // For the CPU, whose address phase is in the present cycle: it returns one cycle sooner. Its
    // command is never dropped.
    BusOutcome run_now(const BusCommand& command, void* data);

    // Whole words from an aligned address. False after an error response.
    bool read(Address address, void* data, uint32_t bytes, Traffic traffic = Traffic::payload);
    bool write(Address address, const void* data, uint32_t bytes,
               Traffic traffic = Traffic::payload);

    // Both drop the command, for a thread that is being restarted. A read keeps the beats that
    // ended before this cycle, and a beat that the bus has taken still ends. AHB-Lite lets no
    // master take back an address, so after an abort the beat whose address is out follows too.
    void abort();
    void reset();
    bool is_busy() const { return waiter_ != nullptr; }

    bool take_address(Beat& beat) override;
    bool is_locking() const override { return is_locking_; }
    uint64_t write_data() const override { return write_data_; }
    void complete(const Beat& beat, bool is_error, Cycle last_cycle) override;
    DirectBurst take_burst() override;
    void return_beats(uint32_t beats, Cycle last_cycle) override;

private:
    BusOutcome run_from(Cycle cycle, const BusCommand& command, void* data, bool is_host);
    bool run_directly(Cycle cycle, bool is_host, void* data);
    void run_on_bus(Cycle cycle, void* data);
    uint8_t* beat_data(uint32_t beat) const { return data_ + size_t{beat} * command_.beat_bytes; }
    void describe_next(Beat& beat);
    void advance(uint32_t beats);
    void latch_write_data(uint32_t beat);
    void offer_first_address(Cycle cycle);
    void deliver(uint32_t beats);
    void recall() const;
    void drop_command();
    void take_orphan(Beat& beat);
    void complete_dropped_beat(bool is_error);

    Clock& clock_;
    Thread* waiter_ = nullptr;
    BusCommand command_;  // Its address is that of the next beat.
    BusOutcome outcome_;
    uint8_t* data_ = nullptr;  // The caller's for a write, and `received_` for a read.
    void* destination_ = nullptr;
    std::vector<uint8_t> received_;  // A read's beats, which may come ahead of their time.
    uint32_t beats_taken_ = 0;
    uint32_t beats_left_in_burst_ = 0;
    uint64_t write_data_ = 0;
    uint8_t write_bytes_ = 0;       // The size of the beat that `write_data_` was latched for.
    bool has_live_beat_ = false;    // The beat taken last belongs to the present command.
    bool has_given_burst_ = false;  // The bus moves the data of that beat's burst by itself.
    bool is_locking_ = false;
    Cycle first_address_from_ = 0;  // `never` while the command waits behind a dropped one.
    Cycle beat_end_ = 0;            // The cycle after the beat taken last; `never` until known.

    // The beat whose address was out at the last abort, until the bus takes it.
    std::optional<Beat> orphan_;
    Cycle aborted_in_ = never;
    bool orphan_follows_live_beat_ = false;
};

}  // namespace cryptovp

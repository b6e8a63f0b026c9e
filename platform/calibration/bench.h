// A small system around one block, with the caller in the place of the CPU. Tests and calibration
// give it the same stimulus as a model and as RTL. Each has a SystemC kernel of its own, so only
// one can exist at a time.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/core/bus/master_port.h"
#include "platform/calibration/tally.h"
#include "rtl/cosim/cosim.h"

namespace cryptovp {

enum class Implementation : uint8_t { model, rtl };

// By full name. Beside the blocks' own there are those of `bus`, and the `wait_states` of `sram`
// and `shared`.
using SettingValues = std::map<std::string, std::string>;

struct BenchBlock {
    BlockType type;
    Implementation implementation = Implementation::model;
    std::optional<LatencyTable> latencies;  // The built-in table if there is none.
    RtlOptions rtl;
    std::optional<Address> base;  // The bench chooses one if there is none.
};

struct BenchOptions {
    Implementation bus = Implementation::model;
    Cycle most_cycles = 500'000'000;  // Then it throws SystemStuck, as it does on a deadlock.
    std::string wave_path;
};

// Each call runs the simulation for as long as it takes. Offsets are into the first block.
class Bench {
public:
    static constexpr Address sram_base = 0x2000'0000;
    static constexpr Address shared_base = 0x2100'0000;
    static constexpr Address unmapped_address = 0x7000'0000;

    Bench(const BlockType& type, Implementation implementation, const SettingValues& values = {});
    Bench(const std::vector<BenchBlock>& blocks, const SettingValues& values,
          const BenchOptions& options = {});
    ~Bench();

    // A word each, in two cycles if the bus is free. An error response throws.
    uint32_t read(uint32_t offset);
    void write(uint32_t offset, uint32_t value);
    // Any transfer at a full address, as the CPU would make it.
    BusOutcome transfer(const BusCommand& command, void* data);

    void wait_cycles(Cycle cycles);
    // Sleeps, off the bus, until the first block's interrupt line `index` is high.
    void wait_for_irq(size_t index = 0);

    // For accelerators. finish_job() sleeps until the job is done, and gives its error code.
    void start_job(uint32_t command);
    uint32_t finish_job();
    uint32_t run_job(uint32_t command);

    // A further master, which runs `body` in a thread of its own.
    void add_master(const std::string& name, std::function<void(Thread&, MasterPort&)> body);
    // One that reads bursts of `shared` for ever, with seeded gaps of up to `longest_gap` cycles.
    void add_rival(uint32_t seed, unsigned longest_gap);

    Cycle now() const;
    // What the first block has done so far.
    BlockCycles cycles() const { return tally().block(type().name); }
    const Tally& tally() const;
    const BlockType& type() const;
    const Settings& settings() const;
    Address base() const;
    Address base_of(const std::string& kind) const;
    Block& block(size_t index = 0);
    Interconnect& bus();
    Clock& clock();
    Cosim& cosim();
    // Blocks get their lines in order, from 0. So these are the first block's outputs, too.
    Line& irq(unsigned line);
    Line& dma_request(unsigned line);
    Ram& sram();
    Ram& shared();

private:
    struct Parts;

    uint32_t access(uint32_t offset, uint32_t value, bool is_write);

    std::unique_ptr<Parts> parts_;
};

}  // namespace cryptovp

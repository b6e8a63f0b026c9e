// The entry through which every block joins a system: ours, a user's, a model or RTL.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "models/core/ahb.h"
#include "models/core/clock.h"
#include "models/core/latency_table.h"
#include "models/core/line.h"
#include "models/core/register_map.h"
#include "models/core/settings.h"

namespace cryptovp {

struct BlockContext;

class Block {
public:
    virtual ~Block() = default;

    virtual SlaveLink& slave_link() = 0;
    virtual MasterLink* master_link() { return nullptr; }
    // A system reset.
    virtual void reset() = 0;
};

using RtlParameters = std::map<std::string, uint64_t>;

// What a block's units did in a run, in bus cycles.
struct BlockTotals {
    Cycle run_cycles = 0;
    Cycle busy_cycles = 0;
    uint64_t jobs = 0;
    std::map<std::string, Cycle> unit_cycles;
};

// A figure of the block's own for the report. Its name carries its unit.
struct Figure {
    std::string name;
    double value = 0;
    std::string note;
};

struct BlockType {
    std::string name;
    std::string summary;
    Address base = 0;
    uint32_t size = 0x10000;
    std::vector<unsigned> irqs;          // The line of each bit of irq_o.
    std::vector<unsigned> dma_requests;  // The line of each bit of dreq_o.
    bool is_accelerator = true;          // It has the settings .enabled and .clock_ratio.
    std::vector<SettingSpec> settings;
    RegisterMap registers;

    // Any of these may be empty.
    std::function<std::unique_ptr<Block>(const BlockContext&)> make_model;
    // The RTL variant for the settings. A block with RTL and no parameters returns none.
    std::function<RtlParameters(const Settings&)> rtl_parameters;
    // The name of each bit of units_o.
    std::function<std::vector<std::string>(const Settings&)> units;
    std::function<std::vector<Figure>(const Settings&, const BlockTotals&)> figures;

    bool has_rtl() const { return static_cast<bool>(rtl_parameters); }
    // `settings`, after the two that every accelerator has.
    std::vector<SettingSpec> all_settings() const;
};

// All of these outlive the block.
struct BlockContext {
    const BlockType& type;
    Clock& clock;
    Lines& lines;
    Probe& probe;
    Diagnostics& diagnostics;
    const Settings& settings;
    const LatencyTable& latencies;

    unsigned clock_ratio() const;
    Line& irq(size_t index = 0) const { return lines.irqs.at(type.irqs.at(index)); }
    Line& dma_request(size_t index) const {
        return lines.dma_requests.at(type.dma_requests.at(index));
    }
    BlockInfo info() const;
};

}  // namespace cryptovp

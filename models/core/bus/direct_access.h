// Direct access: the one fast path past the cycle-by-cycle bus. It changes no cycle and no figure.
//
// While nothing else can want a layer, the time of a master's accesses is known in advance. The bus
// then grants them at once, and reports them together. A grant has one of three lengths:
//
// - A burst that has won its layer, since a burst is never pre-empted.
// - A whole command, if no other master is active and nothing is due before its end. What a read
//   of a status register takes is kept, so that polling it again costs less.
// - Any number of accesses to memories, until something is due. The master makes them on the
//   memory's bytes by itself, and gives their totals afterwards.
//
// Only the first can be overtaken by an event. Whatever could tell that its beats were done early
// (an abort, a reset, the debugger, a pause of the clock) first recalls it: the beats whose time
// has not come are undone, and go back to their master.
#pragma once

#include <cstdint>

#include "models/core/bus/bus_command.h"

namespace cryptovp {

struct DirectRead {
    uint32_t value = 0;
    uint16_t data_cycles = 0;  // Zero if the read has to go another way.
    bool is_error = false;
};

// The bus, as one master asks it for direct access.
class DirectAccess {
public:
    virtual ~DirectAccess() = default;

    // For the master's thread: runs a command whose first address phase is in `cycle`. Gives the
    // cycle after its last data phase, or 0 if it has to go the usual way. A write to a register
    // may restart a block's thread, so only a host, which is never restarted, gets to registers.
    virtual Cycle run(const BusCommand& command, void* data, Cycle cycle, bool is_host,
                      BusOutcome& outcome) = 0;

    // Null unless a memory is at the address.
    virtual const DirectTarget* memory_at(Address address) const = 0;
    // For a host: the terms on which it may access memories by itself, from an address phase in
    // `cycle` on. It must give the totals before it waits or runs a command.
    virtual BulkTerms grant(Cycle cycle) = 0;
    virtual void account(Address memory_base, const BulkPhases& totals) = 0;

    // Before a master changes a steady offer, or a burst that it has given.
    virtual void recall() = 0;

    // For a host: like run(), for a status register that run() has lately read in the same way. It
    // takes far fewer steps, and returns in the data phase, before the end of which nothing is due.
    virtual DirectRead read_again(Address address, unsigned bytes, Cycle cycle) = 0;
};

}  // namespace cryptovp

// The model of rtl/groupsig/groupsig_controller.sv. Each tick() is one of its states.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>

#include "models/core/device/accelerator.h"
#include "models/groupsig/core.h"
#include "models/groupsig/steps.h"

namespace cryptovp::groupsig {

// Thrown in the tick in which the hardware sees the fault.
struct Fault {
    ErrorCode code;
};

// The registers of the queue, as the controller sees them.
struct Queue {
    std::function<std::optional<Address>()> next_descriptor;
    std::function<void()> admitted;
    std::function<void()> completed;
};

class Controller {
public:
    Controller(const BlockContext& context, MasterPort& master, BlockActivity& activity,
               Queue queue);

    // These two wait, so only the job's thread may call them. They end in their last state's tick.
    void load(Address address, uint32_t words);
    void serve();

    bool is_loaded() const { return !store_.empty(); }
    void unload() { store_.clear(); }
    void on_submit() { changed_.notify(); }
    // Stops the cores and forgets the requests.
    void clear();
    // Returns the ticks that the hardware takes over it.
    Tick scrub();

private:
    struct Request {
        Words memory = Words(GROUPSIG_REQUEST_WORDS);
        Address descriptor_address = 0;
        std::array<uint32_t, GROUPSIG_DESCRIPTOR_DONE> descriptor{};
        uint32_t input_words = 0;
        uint32_t output_words = 0;
        uint32_t fed_bytes = 0;
        bool is_in_flight = false;
        // The server's packets.
        std::array<uint32_t, pool_count> records{};
        std::array<bool, pool_count> is_ready{};
        uint64_t ended = 0;
        unsigned running = 0;
        bool is_finished = false;
    };

    struct Unit {
        Unit(Controller& controller, unsigned unit_index, Pool unit_pool);

        unsigned index;
        Pool pool;
        Core core;
        Alarm alarm;
        Tick end_tick = 0;
        bool is_working = false;  // As the profile sees it.
        Request* owner = nullptr;
        uint32_t number = 0;
        Move result;
        bool wants_message = false;
    };

    Tick now() const { return clock_.tick(clock_ratio_); }
    void tick(Tick ticks = 1) { clock_.current_thread().wait_ticks(ticks); }
    uint32_t take_word(uint32_t& address);
    Move take_move(uint32_t& address, Pool pool);
    void transfer(const Move& move);
    void start(Unit& unit, const Operation& operation);
    void stop(Unit& unit);

    uint32_t admit(Request& request, Address descriptor);
    void issue(Request& request, Unit& unit, uint32_t& address);
    void feed_message(Unit& unit);
    void release(Unit& unit);
    void complete(Request& request);

    // client.cpp
    void serve_as_client();
    void follow_schedule(Request& request, uint32_t address);
    Unit& named_unit(const Head& head);

    // server.cpp
    void serve_as_server();
    bool complete_one();
    bool retire_one();
    bool dispatch_one();
    bool admit_one();
    Request* next_ready(unsigned pool);
    void update_packets(Request& request);
    bool is_any_unit_claimed() const;

    Clock& clock_;
    unsigned clock_ratio_;
    MasterPort& master_;
    BlockActivity& activity_;
    Queue queue_;
    Hardware hardware_;
    Latencies latencies_;
    Event changed_;
    Words store_;
    std::vector<Request> requests_;
    std::deque<Unit> units_;
    std::array<size_t, pool_count> next_turn_{};
};

}  // namespace cryptovp::groupsig

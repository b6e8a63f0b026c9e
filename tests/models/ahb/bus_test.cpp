// Bus timing, worked out on paper and held against both the model and the RTL.
#include <random>

#include "models/ahb/apb_bridge.h"
#include "models/core/errors.h"
#include "platform/calibration/bench.h"
#include "tests/support/catch.h"
#include "tests/support/support.h"

using namespace cryptovp;

namespace {

constexpr Address device_base = 0x6000'0000;

BenchOptions either_bus() {
    BenchOptions options;
    options.bus = GENERATE(Implementation::model, Implementation::rtl);
    return options;
}

// Refuses one address, and counts the beats that reach it.
struct Device : SlaveLink {
    Reply data_phase(Beat& beat) override {
        ++beats;
        beat.data = beat.address;
        return beat.address == device_base + 8 ? Reply::refusal() : Reply{};
    }
    unsigned beats = 0;
};

// A master that starts one read in cycle `start`, and notes the cycle in which it is done.
void add_reader(Bench& bench, const std::string& name, Cycle start, BusCommand command,
                Cycle& done) {
    bench.add_master(name, [start, command, &done](Thread& thread, MasterPort& port) {
        std::vector<uint64_t> data(command.beats);
        thread.wait_until(start);
        port.run(command, data.data());
        done = thread.now();
    });
}

BusCommand random_command(std::mt19937& random, unsigned widest_size) {
    BusCommand command;
    command.address = (random() % 3 == 0 ? Bench::sram_base : Bench::shared_base) + random() % 4096;
    if (random() % 50 == 0) command.address = device_base;
    command.beats = 1 + random() % 24;
    command.beat_bytes = 1U << random() % (widest_size + 1);
    command.is_write = random() % 2 == 0;
    command.is_fixed = random() % 10 == 0;
    command.burst_beats = random() % 2 == 0 ? 16 : 1 + random() % 16;
    return command;
}

struct Traffic3 {
    std::array<uint64_t, 3> bytes{};
    std::array<Cycle, 3> contention{};
    uint64_t read_checksum = 0;
    double load = 0;
};

Traffic3 run_random_traffic(const SettingValues& settings, const BenchOptions& options,
                            unsigned longest_gap) {
    constexpr Cycle cycles = 20'000;
    Bench bench({}, settings, options);
    Device device;
    bench.bus().add_slave("device", device_base, 0x1000, device);
    const unsigned widest_size = settings.at("bus.data_bits") == "64" ? 3 : 2;
    Traffic3 result;
    unsigned finished = 0;
    for (unsigned index = 0; index < 3; ++index) {
        bench.add_master(std::to_string(index), [&, index](Thread& thread, MasterPort& port) {
            std::mt19937 random(index + longest_gap);
            while (thread.now() < cycles) {
                thread.wait_ticks(random() % longest_gap);
                const BusCommand command = random_command(random, widest_size);
                test::Bytes data = test::random_bytes(size_t{8} * command.beats, random());
                port.run(command, data.data());
                for (const uint8_t byte : data) result.read_checksum += byte * thread.now();
            }
            ++finished;
        });
    }
    bench.wait_cycles(cycles + 2000);
    REQUIRE(finished == 3);
    for (unsigned index = 0; index < 3; ++index) {
        const MasterCycles master = bench.tally().master(std::to_string(index));
        result.bytes[index] = master.bytes;
        result.contention[index] = master.contention;
        result.load += static_cast<double>(master.busy) / cycles;
    }
    return result;
}

void require_same(const Traffic3& a, const Traffic3& b) {
    REQUIRE(a.bytes == b.bytes);
    REQUIRE(a.contention == b.contention);
    REQUIRE(a.read_checksum == b.read_checksum);
}

}  // namespace

TEST_CASE("N beats with w wait states take one address cycle and N(1 + w)") {
    const unsigned waits = GENERATE(0, 1, 3);
    Bench bench({}, {{"shared.wait_states", std::to_string(waits)}}, either_bus());
    for (const uint32_t beats : {1, 4, 16, 17, 300}) {
        test::Bytes written = test::random_bytes(size_t{4} * beats, beats);
        test::Bytes read(written.size());
        const Cycle start = bench.now();
        bench.transfer({Bench::shared_base + 1000, beats, 4, true}, written.data());
        CHECK(bench.now() - start == 1 + beats * (1 + waits));
        bench.transfer({Bench::shared_base + 1000, beats}, read.data());
        CHECK(read == written);
    }
}

// Both offer two bursts of 4 in cycle 1. Round-robin: a has 1-4 and 9-12, b has 5-8 and 13-16.
// Fixed: a has 1-8, and b 9-16. A master is done two cycles after its last address.
TEST_CASE("two masters collide under each policy") {
    const bool is_fixed = GENERATE(false, true);
    Bench bench({}, {{"bus.arbitration", is_fixed ? "fixed" : "round-robin"}}, either_bus());
    Cycle a_done = 0;
    Cycle b_done = 0;
    add_reader(bench, "a", 0, {Bench::shared_base, 8, 4, false, false, 4}, a_done);
    add_reader(bench, "b", 0, {Bench::sram_base, 8, 4, false, false, 4}, b_done);
    bench.wait_cycles(50);
    CHECK(a_done == (is_fixed ? 10 : 14));
    CHECK(b_done == 18);
    CHECK(bench.tally().master("a").contention == (is_fixed ? 0 : 4));
    CHECK(bench.tally().master("b").contention == 8);
}

TEST_CASE("a matrix removes the collision, unless both want one slave") {
    const bool is_same_slave = GENERATE(false, true);
    Bench bench({}, {{"bus.topology", "matrix"}}, either_bus());
    Cycle a_done = 0;
    Cycle b_done = 0;
    add_reader(bench, "a", 0, {Bench::shared_base, 8}, a_done);
    add_reader(bench, "b", 0, {is_same_slave ? Bench::shared_base : Bench::sram_base, 8}, b_done);
    bench.wait_cycles(50);
    CHECK(a_done == 10);
    CHECK(b_done == (is_same_slave ? 18 : 10));
}

TEST_CASE("a burst is not pre-empted by a master of higher priority") {
    Bench bench({}, {{"bus.arbitration", "fixed"}}, either_bus());
    Cycle high_done = 0;
    Cycle low_done = 0;
    add_reader(bench, "high", 3, {Bench::sram_base, 1}, high_done);
    add_reader(bench, "low", 0, {Bench::sram_base, 20}, low_done);
    bench.wait_cycles(50);
    CHECK(high_done == 19);  // Its address follows the first burst's, in cycle 17.
    CHECK(low_done == 23);
}

// The address in cycle 0, two good beats in 1 and 2, and the response in 3 and 4.
TEST_CASE("an error response in mid-burst takes two cycles and cancels the rest") {
    Bench bench({}, {}, either_bus());
    Device device;
    bench.bus().add_slave("device", device_base, 0x1000, device);
    std::array<uint32_t, 8> words{};
    const BusOutcome outcome = bench.transfer({device_base, 8}, words.data());
    CHECK(outcome.is_error);
    CHECK(outcome.beats_done == 2);
    CHECK(bench.now() == 5);
    CHECK(device.beats == 3);
    CHECK(words == std::array<uint32_t, 8>{device_base, device_base + 4});
    CHECK(bench.transfer({Bench::unmapped_address, 1}, words.data()).is_error);
    CHECK(bench.now() == 8);
}

TEST_CASE("a 64-bit bus moves twice the bytes in a beat, and a 32-bit bus refuses that") {
    const bool is_wide = GENERATE(false, true);
    Bench bench({}, {{"bus.data_bits", is_wide ? "64" : "32"}}, either_bus());
    std::array<uint64_t, 4> data{1, 2, 3, uint64_t{4} << 32};
    CHECK(bench.transfer({Bench::sram_base, 4, 8, true}, data.data()).is_error == !is_wide);
    CHECK(bench.now() == (is_wide ? 5 : 3));
    uint32_t word = 0;
    bench.transfer({Bench::sram_base + 28, 1}, &word);
    CHECK(word == (is_wide ? 4 : 0));
}

TEST_CASE("the APB bridge adds a wait state") {
    Bench bench({}, {}, either_bus());
    Device device;
    ahb::ApbBridge bridge(device);
    bench.bus().add_slave("device", device_base, 0x1000, bridge);
    uint32_t word = 0;
    bench.transfer({device_base, 1}, &word);
    CHECK(bench.now() == 3);
    CHECK(word == device_base);
}

TEST_CASE("overlapping slaves are refused by name") {
    Bench bench({}, {}, BenchOptions{});
    Device device;
    CHECK_THROWS_WITH(bench.bus().add_slave("mine", Bench::shared_base - 4, 8, device),
                      test::contains("mine") && test::contains("overlaps shared"));
}

TEST_CASE("random traffic from three masters is the same with direct access, without, and on RTL") {
    SettingValues settings = {{"bus.topology", GENERATE("shared", "matrix")},
                              {"bus.arbitration", GENERATE("round-robin", "fixed")},
                              {"bus.data_bits", GENERATE("32", "64")},
                              {"shared.wait_states", "1"}};
    std::vector<double> loads;
    for (const unsigned longest_gap : {380, 120, 30}) {
        CAPTURE(longest_gap);
        const Traffic3 rtl = run_random_traffic(settings, {Implementation::rtl}, longest_gap);
        for (const char* is_direct : {"true", "false"}) {
            settings["bus.direct_access"] = is_direct;
            require_same(rtl, run_random_traffic(settings, {}, longest_gap));
        }
        loads.push_back(rtl.load);
    }
    CHECK(loads.front() < 0.35);
    CHECK(loads.back() > 0.95);
}

// The address in cycle 1, and a beat in each cycle from 2 on. Each call pauses in the CPU's slot.
TEST_CASE("the debugger and a pause see a granted burst only as far as it has come") {
    Bench bench({}, {}, either_bus());
    const std::array<uint32_t, 8> words{1, 2, 3, 4, 5, 6, 7, 8};
    std::array<uint32_t, 8> seen{};
    bench.add_master("writer", [&](Thread& /*thread*/, MasterPort& port) {
        port.write(Bench::shared_base, words.data(), sizeof words);
    });
    bench.add_master("debugger", [&](Thread& thread, MasterPort& /*port*/) {
        thread.wait_until(4);
        bench.bus().debug_access(Bench::shared_base, reinterpret_cast<uint8_t*>(seen.data()),
                                 sizeof seen, false);
    });
    bench.wait_cycles(7);
    CHECK(seen == std::array<uint32_t, 8>{1, 2});
    bench.shared().read(Bench::shared_base, seen.data(), sizeof seen);
    CHECK(seen == std::array<uint32_t, 8>{1, 2, 3, 4, 5});
    CHECK(bench.tally().master("writer").beats == 5);
    bench.wait_cycles(3);
    bench.shared().read(Bench::shared_base, seen.data(), sizeof seen);
    CHECK(seen == words);
}

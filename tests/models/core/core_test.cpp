// Time, threads, channels, settings and latency files.
#include "models/core/bus/interconnect.h"
#include "models/core/errors.h"
#include "models/core/kernel/channel.h"
#include "platform/calibration/latency_file.h"
#include "platform/calibration/own_kernel.h"
#include "tests/support/catch.h"

using namespace cryptovp;
using test::contains;

namespace {

// An event queue with nothing around it.
struct Lone {
    void run() {
        run_kernel();
        queue.rethrow_failure();
    }

    OwnKernel kernel;
    EventQueue queue{100};
    Clock clock{queue};
};

}  // namespace

TEST_CASE_METHOD(
    Lone, "within a cycle come the devices, the CPU and the bus, whatever the order of creation") {
    std::string order;
    Alarm bus(clock, [&] { order += "bus "; });
    bus.set(5, Slot::bus);
    const auto waiter = [&](Tick ticks, const char* name) {
        return [&, ticks, name] {
            clock.current_thread().wait_ticks(ticks);
            order += name;
        };
    };
    const Thread cpu(clock, "cpu", waiter(5, "cpu "), {1, Slot::cpu});
    const Thread slow(clock, "slow", waiter(5, "slow "));
    const Thread fast(clock, "fast", waiter(20, "fast "), {4});
    run();
    CHECK(order == "fast slow cpu bus ");
    CHECK(clock.now() == 5);
}

TEST_CASE_METHOD(
    Lone, "the CPU may run ahead through the cycle of a bus step, but not that of a device") {
    Alarm alarm(clock, [] {});
    run();
    CHECK(clock.next_due() == never);
    alarm.set(10, Slot::bus);
    CHECK(clock.next_due() == 11);
    alarm.set(10, Slot::device);
    CHECK(clock.next_due() == 10);
}

TEST_CASE_METHOD(Lone, "a restart unwinds a thread and starts it again in the next tick") {
    std::vector<Tick> starts;
    const auto token = std::make_shared<int>();
    Thread thread(clock, "thread", [&] {
        std::shared_ptr<int> held;
        held = token;
        starts.push_back(clock.now());
        clock.current_thread().wait_ticks(100);
    });
    Alarm abort(clock, [&] { thread.restart(); });
    abort.set(7, Slot::bus);
    run();
    CHECK(starts == std::vector<Tick>{0, 8});
    CHECK(clock.now() == 108);
    CHECK(token.use_count() == 1);
}

TEST_CASE_METHOD(Lone, "what a thread throws comes out of the run") {
    const Thread thread(clock, "thread", [] { throw SystemStuck("why"); });
    CHECK_THROWS_AS(run(), SystemStuck);
}

// With one place, an item is pushed, popped a tick later, and replaced a tick after that.
TEST_CASE_METHOD(Lone, "a channel's timing does not depend on which thread runs first") {
    Channel<int> channel(clock, 1, 1);
    std::vector<Tick> arrivals;
    std::function<void()> first = [&] {
        for (int item = 0; item < 3; ++item) channel.put(item);
    };
    std::function<void()> second = [&] {
        for (int item = 0; item < 3 && channel.take() == item; ++item)
            arrivals.push_back(clock.now());
    };
    if (GENERATE(false, true)) std::swap(first, second);
    const Thread a(clock, "a", first);
    const Thread b(clock, "b", second);
    run();
    CHECK(arrivals == std::vector<Tick>{1, 3, 5});
}

TEST_CASE("settings take values as people type them") {
    Settings settings;
    settings.declare(BusConfig::specs());
    settings.declare(SettingSpec::address("sram.size", 4096, 1024, 1 << 28, ""));
    const auto spelled = [&](const std::string& name, const std::string& value) {
        settings.set(name, value);
        return settings.text(name);
    };
    CHECK(spelled("bus.arbitration", "Round_Robin") == "round-robin");
    CHECK(spelled("bus.data_bits", "0x40") == "64");
    CHECK(spelled("bus.clock_mhz", "1_000") == "1000");
    CHECK(spelled("bus.clock_mhz", "33.5") == "33.5");
    CHECK(spelled("sram.size", "64 KiB") == "0x00010000");
    CHECK(spelled("sram.size", "1e6") == "0x000f4240");
    for (const char* wrong : {"0", "-1", "nan", "inf", "", "100 MHz"}) {
        CHECK_THROWS_WITH(settings.set("bus.clock_mhz", wrong), contains("bus.clock_mhz"));
    }
    CHECK_THROWS_WITH(settings.set("bus.data_bits", "48"), contains("32, 64"));
    CHECK_THROWS_WITH(settings.set("bus.topolgy", "matrix"), contains("'bus.topology'?"));
    CHECK_THROWS_WITH(settings.set("arbitration", "fixed"), contains("'bus.arbitration'?"));
}

TEST_CASE("a latency table survives its file, and refuses a step that was not measured") {
    const LatencyTable table = parse_latencies(format_latencies({"foo", "abc", {{"a.b", 7}}}), "f");
    CHECK(table.rtl_hash == "abc");
    CHECK(table.at("a.b") == 7);
    CHECK_THROWS_WITH(table.at("c"), contains("cryptovp calibrate foo"));
    CHECK_THROWS_WITH(parse_latencies("format =\u00a01", "f"), contains("not ASCII"));
    CHECK_THROWS_WITH(parse_latencies("format = 2", "f"), contains("format 1"));
    CHECK_THROWS_WITH(parse_latencies("format = 1\n[ticks]\na = -1", "f"), contains("'a'"));
    CHECK_THROWS_WITH(parse_latencies("format = 1\n[ticks", "f"), contains("f line 2"));
}

// Function figures, against control flow worked out on paper.
#include <random>

#include "scene.h"
#include "tests/support/catch.h"

namespace cryptovp::profile {
namespace {

using cpu::Flow;

Numbers calls_self_total(const Profile& profile, const std::string& name) {
    const FunctionProfile& function = named(profile.functions, name);
    return {function.calls, function.self_cycles, function.total_cycles};
}

std::uint64_t all_self_cycles(const Profile& profile) {
    std::uint64_t sum = 0;
    for (const FunctionProfile& function : profile.functions) sum += function.self_cycles;
    return sum;
}

// main calls f, which tail-calls g, which calls h.
void play_tail_call(Scene& scene) {
    scene.flow(10, Flow::call, f_at, main_at + 8);
    scene.flow(15, Flow::jump, g_at);
    scene.flow(22, Flow::call, h_at, g_at + 8);
    scene.flow(25, Flow::ret, g_at + 8);
    scene.flow(30, Flow::ret, main_at + 8);
}

}  // namespace

TEST_CASE("a tail call stays beneath its caller and returns with it") {
    Scene scene;
    play_tail_call(scene);
    const Profile profile = scene.finish(100);
    CHECK(calls_self_total(profile, "main") == Numbers{1, 80, 100});
    CHECK(calls_self_total(profile, "f") == Numbers{1, 5, 20});
    CHECK(calls_self_total(profile, "g") == Numbers{1, 12, 15});
    CHECK(calls_self_total(profile, "h") == Numbers{1, 3, 3});
}

TEST_CASE("recursion counts each cycle once in a function's total") {
    Scene scene;
    scene.flow(10, Flow::call, f_at, main_at + 8);
    scene.flow(20, Flow::call, g_at, f_at + 8);
    scene.flow(30, Flow::call, f_at, g_at + 8);
    scene.flow(40, Flow::call, f_at, f_at + 16);
    scene.flow(50, Flow::ret, f_at + 16);
    scene.flow(60, Flow::ret, g_at + 8);
    scene.flow(70, Flow::ret, f_at + 8);
    scene.flow(80, Flow::ret, main_at + 8);
    const Profile profile = scene.finish(100);
    CHECK(calls_self_total(profile, "f") == Numbers{3, 50, 70});
    CHECK(calls_self_total(profile, "g") == Numbers{1, 20, 50});
}

TEST_CASE("a ring of tail calls does not deepen the stack") {
    Scene scene;
    scene.flow(1, Flow::call, f_at, main_at + 8);
    for (Cycle cycle = 2; cycle < 1002; ++cycle) {
        scene.flow(cycle, Flow::jump, cycle % 2 == 0 ? g_at : f_at);
    }
    scene.flow(1002, Flow::ret, main_at + 8);
    const Profile profile = scene.finish(1010);
    CHECK(profile.call_paths.size() == 3);
    CHECK(calls_self_total(profile, "f") == Numbers{501, 501, 1001});
}

TEST_CASE("longjmp unwinds to the function that it lands in") {
    Scene scene;
    scene.flow(10, Flow::call, f_at, main_at + 8);
    scene.flow(20, Flow::call, g_at, f_at + 8);
    scene.flow(30, Flow::call, h_at, g_at + 8);
    scene.flow(40, Flow::ret, f_at + 4);
    scene.flow(50, Flow::ret, main_at + 8);
    const Profile profile = scene.finish(100);
    CHECK(calls_self_total(profile, "f") == Numbers{1, 20, 40});
    CHECK(calls_self_total(profile, "g") == Numbers{1, 10, 20});
}

TEST_CASE("stacks survive interrupts, tail chains and task switches") {
    Scene scene;
    scene.flow(10, Flow::call, f_at, main_at + 8);
    scene.flow(20, Flow::exception_entry, handler_at, 15, 0x900);
    scene.flow(24, Flow::exception_return, 0, 15, 0x900);
    scene.flow(24, Flow::exception_entry, handler_at, 14, 0x900);
    scene.flow(30, Flow::exception_return, g_at, 14, 0x2000);  // A second task starts.
    scene.flow(35, Flow::call, h_at, g_at + 8);
    scene.flow(40, Flow::exception_entry, handler_at, 14, 0x1f00);
    scene.flow(50, Flow::exception_return, f_at + 4, 14, 0x900);
    scene.flow(55, Flow::ret, main_at + 8);
    scene.flow(60, Flow::exception_entry, handler_at, 14, 0x1000);
    scene.flow(70, Flow::exception_return, h_at + 4, 14, 0x1f00);
    scene.flow(72, Flow::ret, g_at + 8);
    scene.sleep(true, 80);
    const Profile profile = scene.finish(100);

    CHECK(calls_self_total(profile, "main") == Numbers{1, 15, 30});
    CHECK(calls_self_total(profile, "f") == Numbers{1, 15, 15});
    CHECK(calls_self_total(profile, "g") == Numbers{1, 13, 20});
    CHECK(calls_self_total(profile, "h") == Numbers{1, 7, 7});
    CHECK(calls_self_total(profile, "handler") == Numbers{4, 30, 30});
    CHECK(profile.cpu.sleep_cycles == 20);
}

TEST_CASE("a function becomes a region although the CPU reports its calls late") {
    Options options = with_symbols();
    options.region_functions = {"f", "0x400"};
    Scene scene(options);
    play_tail_call(scene);
    scene.probe.data_phase(Scene::phase(scene.dma, scene.memory, 27, 40, 13));
    const Profile profile = scene.finish(100);
    CHECK(classes(named(profile.regions, "f").breakdown) == Numbers{0, 3, 17, 0});
    CHECK(named(profile.regions, "0x400").latency.max == 3);
    CHECK(classes(profile.breakdown) == Numbers{0, 13, 87, 0});

    options.region_functions = {"missing"};
    CHECK_THROWS_WITH(Profiler(options), test::contains("no function 'missing'"));
}

TEST_CASE("without symbols, functions are named by address") {
    Scene scene(Options{});
    scene.flow(10, Flow::call, f_at, main_at + 8);
    scene.flow(30, Flow::ret, main_at + 8);
    const Profile profile = scene.finish(100);
    CHECK(calls_self_total(profile, "0x00000100") == Numbers{1, 80, 100});
    CHECK(calls_self_total(profile, "0x00000200") == Numbers{1, 20, 20});
}

TEST_CASE("functions count CPU cycles, and interrupt latency counts bus cycles") {
    Options options = with_symbols();
    options.cpu_clock_ratio = 2;
    Scene scene(options);
    scene.flow(21, Flow::sleep, 0);
    scene.profiler.cpu_probe().sleep_changed(true, 11);
    scene.flow(61, Flow::wake, 0);
    scene.profiler.cpu_probe().sleep_changed(false, 30);
    scene.profiler.cpu_probe().interrupt_taken(16 + 8, 13);
    const Profile profile = scene.finish(50);
    CHECK(profile.cpu.sleep_cycles == 19);
    CHECK(all_self_cycles(profile) == 2 * (50 - 19));
    CHECK(named(profile.cpu.interrupts, "IRQ 8").latency.max == 7);
}

TEST_CASE("any control flow at all keeps the sum of the cycles") {
    constexpr Cycle cycles = 60'000;
    const std::array kinds{Flow::call,
                           Flow::call,
                           Flow::call,
                           Flow::ret,
                           Flow::jump,
                           Flow::call,
                           Flow::exception_entry,
                           Flow::exception_return};
    Options options = with_symbols();
    options.region_functions = {"g"};
    Scene scene(options);
    std::mt19937 random(3);
    for (Cycle cycle = 1; cycle < cycles; ++cycle) {
        const auto address = [&] { return static_cast<std::uint32_t>(1 + random() % 14) * 0x80; };
        // The first stretch only calls, past the limit on depth.
        const Flow kind = cycle < cycles / 3 ? Flow::call : kinds.at(random() % kinds.size());
        scene.flow(cycle, kind, address(), kind == Flow::call ? address() : 16, address());
    }
    const Profile profile = scene.finish(cycles);
    CHECK(all_self_cycles(profile) == cycles);
    for (const FunctionProfile& function : profile.functions) {
        CHECK(function.self_cycles <= function.total_cycles);
        CHECK(function.total_cycles <= cycles);
    }
}

}  // namespace cryptovp::profile

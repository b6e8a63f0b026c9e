// The block's ring, errors and timing, on the model and on the RTL.
#include <functional>
#include <random>

#include "fixture.h"
#include "tests/models/common/agreement.h"

using namespace cryptovp;
using namespace cryptovp::ipsec;

namespace {

Job protect_job(uint32_t length) {
    return bench_job(false, IPSEC_CIPHER_ENCRYPT, IPSEC_MAC_HMAC_STORED, length);
}

Job changed(Job job, const std::function<void(Job&)>& change) {
    change(job);
    return job;
}

bool is_marked_done(Bench& bench, uint32_t slot) {
    Job job;
    bench.sram().read(bench_ring + slot * IPSEC_DESCRIPTOR_BYTES, &job, sizeof job);
    return (job.command & IPSEC_COMMAND_DONE_MASK) != 0;
}

Bytes read_result(Bench& bench) {
    Bytes result(128);
    bench.transfer({bench.base() + IPSEC_RESULT, 32}, result.data());
    return result;
}

// Mostly good jobs, some with a random word.
Job random_descriptor(std::mt19937& random) {
    Job job = bench_job(random() % 2 == 0, random() % 3, random() % 4, random() % 700);
    job.data_address += random() % 8;
    job.result_address += random() % 8;
    if (random() % 2 == 0) job.context_address = 0;
    const uint32_t noise = random();
    if (random() % 12 == 0) {
        std::memcpy(reinterpret_cast<char*>(&job) + random() % 8 * 4, &noise, 4);
    }
    return job;
}

// An offset and a value, chosen so that jobs of both kinds start, run and are disturbed.
std::pair<uint32_t, uint32_t> random_access(std::mt19937& random, bool is_write,
                                            uint32_t& submitted) {
    const uint32_t choice = random() % 128;
    if (choice < 80) return {is_write ? IPSEC_DATA_IN : IPSEC_DATA_OUT, random()};
    if (choice < 84) return {ACCEL_COMMAND, random_descriptor(random).command};
    if (choice < 87) return {ACCEL_CONTROL, random() % 8 == 0 ? random() : 1};
    if (choice < 90) return {IPSEC_RING_SUBMITTED, submitted += is_write ? 1 : 0};
    if (choice < 93)
        return {IPSEC_RING_SIZE, (submitted = is_write ? 0 : submitted, 1 + random() % 16)};
    if (choice < 96) return {IPSEC_FIFO, 0};
    const uint32_t offset = random() % 2 == 0 ? random() % 0x28 * 4 : random() % 0xd0 * 4;
    if (offset == IPSEC_RING_BASE) return {offset, bench_ring};
    if (offset == IPSEC_LENGTH) return {offset, random() % 200};
    return {offset, offset == IPSEC_PREFIX ? random() % 2 * 16 : random() % 32};
}

bool is_busy(Bench& bench) {
    return (bench.read(ACCEL_STATUS) & ACCEL_STATUS_BUSY_MASK) != 0;
}

void fill_ring(test::Session& session) {
    for (uint32_t slot = 0; slot < 16; ++slot) {
        const Job job = random_descriptor(session.random);
        session.bench.sram().write(bench_ring + slot * IPSEC_DESCRIPTOR_BYTES, &job, sizeof job);
    }
}

void random_accesses(test::Session& session) {
    Bench& bench = session.bench;
    std::mt19937& random = session.random;
    write_bytes(bench.shared(), bench_message, test::random_bytes(1024, 1));
    write_bytes(bench.sram(), bench_context, test::random_bytes(IPSEC_CONTEXT_BYTES, 2));
    bench.write(IPSEC_RING_BASE, bench_ring);
    uint32_t submitted = 0;
    for (int step = 0; step < 12'000; ++step) {
        if (step % 16 == 0 && !is_busy(bench)) fill_ring(session);
        const bool is_write = random() % 2 == 0;
        const auto [offset, value] = random_access(random, is_write, submitted);
        session.access(offset, is_write, value);
        if (random() % 16 == 0) bench.wait_cycles(random() % 100);
    }
    REQUIRE(bench.cycles().jobs > 20);
    REQUIRE(bench.tally().master("ipsec").beats > 1000);
    session.note_memory(bench_message, 1024);
}

// The context, the message and the result all lie in `shared`, where bursts are granted. With
// `fails`, the message runs past the end of the memory.
void cut_jobs(test::Session& session, bool fails) {
    Bench& bench = session.bench;
    constexpr uint32_t bytes = 1024;
    const Address area = Bench::shared_base + bench.shared().size() - bytes;
    Job job = bench_job(false, IPSEC_CIPHER_ENCRYPT, IPSEC_MAC_HMAC_STORED, fails ? 400 : 100);
    job.context_address = area;
    job.result_address = area + 401;
    job.data_address = fails ? area + bytes - 280 : area + 512;
    Job with_held_keys = bench_job(false, IPSEC_CIPHER_NONE, IPSEC_MAC_HMAC_STORED, 0);
    with_held_keys.context_address = 0;
    const auto start = [&] {
        write_bytes(bench.shared(), area, test::random_bytes(bytes, session.random()));
        start_on_ring(bench, {job});
    };
    const auto abort = [&] {
        const bool wipes = session.random() % 4 == 0;
        bench.write(ACCEL_CONTROL, wipes ? ACCEL_CONTROL_WIPE_MASK : ACCEL_CONTROL_ABORT_MASK);
        if (session.random() % 2 == 0) return;
        // This shows how much of the context had arrived.
        REQUIRE(run_by_registers(bench, with_held_keys) == ACCEL_ERROR_NONE);
        session.access(IPSEC_RESULT, false, 0);
    };
    test::cut_in_every_cycle(session, {start, abort, area, bytes, fails ? 260U : 380U});
}

// Each start comes two cycles after an abort, and is aborted in turn.
void restart_at_once(test::Session& session) {
    Bench& bench = session.bench;
    const Job job = protect_job(300);
    for (int round = 0; round < 300; ++round) {
        start_on_ring(bench, {job});
        bench.wait_cycles(session.random() % 600);
        bench.write(ACCEL_CONTROL, ACCEL_CONTROL_ABORT_MASK);
        bench.write(IPSEC_RING_SIZE, 1);
        bench.write(IPSEC_RING_SUBMITTED, 1);
        bench.wait_cycles(session.random() % 30);
        bench.write(ACCEL_CONTROL, ACCEL_CONTROL_ABORT_MASK);
        session.note_state();
        session.note_memory(bench_message, 320);
    }
}

}  // namespace

// Rogawski 2013, section 2.4, with the padding block counted: S (c + N) cycles.
TEST_CASE("a job computes for the published number of slots") {
    Bench bench(block_type(), both(), {{"ipsec.round", GENERATE("logic", "tbox")}});
    const auto compute_cycles = [&](bool is_wide, uint32_t cipher, uint32_t mac, uint32_t length) {
        const BlockCycles before = bench.cycles();
        REQUIRE(run_on_ring(bench, {bench_job(is_wide, cipher, mac, length)}) == ACCEL_ERROR_NONE);
        return (bench.cycles() - before).compute;
    };
    CHECK(compute_cycles(false, IPSEC_CIPHER_ENCRYPT, IPSEC_MAC_HMAC_KEYED, 40) == 217);
    CHECK(compute_cycles(false, IPSEC_CIPHER_DECRYPT, IPSEC_MAC_HMAC_KEYED, 1536) == 930);
    CHECK(compute_cycles(false, IPSEC_CIPHER_ENCRYPT, IPSEC_MAC_HMAC_STORED, 1556) == 899);
    CHECK(compute_cycles(true, IPSEC_CIPHER_ENCRYPT, IPSEC_MAC_HMAC_KEYED, 1536) == 817);
    CHECK(compute_cycles(true, IPSEC_CIPHER_DECRYPT, IPSEC_MAC_HMAC_STORED, 60) == 172);
}

TEST_CASE("jobs are exact, and the RTL's interrupt arrives in the model's cycle") {
    const SettingValues settings = {{"bus.data_bits", GENERATE("32", "64")},
                                    {"bus.topology", GENERATE("shared", "matrix")},
                                    {"shared.wait_states", GENERATE("0", "3")},
                                    {"ipsec.clock_ratio", GENERATE("1", "2")}};
    const auto timeline = [&](Implementation implementation) {
        Bench bench(with_dma(implementation), settings);
        std::vector<Cycle> cycles;
        for (const Path path : {Path::registers, Path::dma, Path::ring}) {
            for (const uint32_t length : {40, 1500}) {
                REQUIRE(run(bench, path, protect_job(length)) == ACCEL_ERROR_NONE);
                cycles.insert(cycles.end(),
                              {bench.now(), bench.cycles().busy, bench.tally().block("dma").busy});
            }
        }
        return cycles;
    };
    CHECK(timeline(Implementation::model) == timeline(Implementation::rtl));
}

TEST_CASE("the ring wraps, keeps the keys that it holds and takes a doorbell in any cycle") {
    Bench bench(block_type(), both());
    write_bytes(bench.sram(), bench_context, test::random_bytes(IPSEC_CONTEXT_BYTES, 1));
    Job job = bench_job(false, IPSEC_CIPHER_NONE, IPSEC_MAC_HMAC_STORED, 20);
    REQUIRE(run_by_registers(bench, job) == ACCEL_ERROR_NONE);
    const Bytes mac = read_bytes(bench.sram(), bench_result, 32);
    job.context_address = 0;
    bench.write(IPSEC_RING_BASE, bench_ring);
    bench.write(IPSEC_RING_SIZE, 3);
    for (uint32_t submitted = 1; submitted <= 80; ++submitted) {
        job.result_address = bench_result + 32 * submitted;
        bench.sram().write(bench_ring + (submitted - 1) % 3 * IPSEC_DESCRIPTOR_BYTES, &job,
                           sizeof job);
        bench.write(IPSEC_RING_SUBMITTED, submitted);
        bench.wait_cycles(submitted % 2 == 1 ? 150 + submitted / 2 : 400);
        if (submitted % 2 == 0) REQUIRE(bench.read(IPSEC_RING_COMPLETED) == submitted);
    }
    for (uint32_t submitted = 1; submitted <= 80; ++submitted) {
        REQUIRE(read_bytes(bench.sram(), bench_result + 32 * submitted, 32) == mac);
    }
    CHECK(bench.cycles().jobs == 81);
}

TEST_CASE("a wrong descriptor halts the ring with its code, and the next jobs are good") {
    Bench bench(block_type(), both(), {{"ipsec.cores", "256"}});
    const Job good = protect_job(200);
    const Address end_of_shared = Bench::shared_base + bench.shared().size();
    const std::pair<Job, uint32_t> cases[] = {
        {changed(good, [](Job& job) { job.command |= IPSEC_COMMAND_WIDE_MASK; }),
         ACCEL_ERROR_COMMAND},
        {changed(good, [](Job& job) { job.command |= IPSEC_COMMAND_DONE_MASK; }),
         ACCEL_ERROR_COMMAND},
        {changed(good, [](Job& job) { job.command += 0x100; }), ACCEL_ERROR_COMMAND},
        {changed(good, [](Job& job) { job.length = 0x100'0000; }), ACCEL_ERROR_ARGUMENT},
        {changed(good, [](Job& job) { job.prefix_bytes = 8; }), ACCEL_ERROR_ARGUMENT},
        {changed(good, [](Job& job) { job.prefix_bytes = 208; }), ACCEL_ERROR_ARGUMENT},
        {changed(good, [](Job& job) { job.context_address += 4; }), ACCEL_ERROR_ARGUMENT},
        {changed(good, [](Job& job) { job.context_address = 0x7000'0000; }), ACCEL_ERROR_BUS},
        {changed(good, [&](Job& job) { job.data_address = end_of_shared - 160; }), ACCEL_ERROR_BUS},
        {changed(good, [](Job& job) { job.result_address = 0x7000'0000; }), ACCEL_ERROR_BUS},
    };
    for (const auto& [job, code] : cases) {
        CHECK(run_on_ring(bench, {good, job, good}) == code);
        CHECK(bench.read(IPSEC_RING_COMPLETED) == 1);
        CHECK(bench.read(IPSEC_RING_SIZE) == 0);
        CHECK((is_marked_done(bench, 0) && !is_marked_done(bench, 2)));
        CHECK(read_result(bench) == Bytes(128));
        require_good_jobs(bench);
    }
}

TEST_CASE("a full or empty FIFO reports an error and holds nobody up") {
    Bench bench(block_type(), both());
    bench.write(IPSEC_DATA_IN, 0);
    CHECK(bench.read(ACCEL_ERROR) == ACCEL_ERROR_FIFO);
    start_by_registers(bench, protect_job(100));
    CHECK(bench.read(ACCEL_ERROR) == ACCEL_ERROR_NONE);
    CHECK(bench.read(IPSEC_DATA_OUT) == 0);
    CHECK(bench.read(ACCEL_ERROR) == ACCEL_ERROR_FIFO);
    bench.write(ACCEL_CONTROL, ACCEL_CONTROL_ABORT_MASK);
    require_good_jobs(bench);
}

TEST_CASE("after an error response, a good access has exactly one side effect") {
    Bench bench(block_type(), both());
    start_by_registers(bench, protect_job(96));
    uint32_t word = 0;
    CHECK(bench.transfer({bench.base() + IPSEC_DATA_IN, 1, 2, true}, &word).is_error);
    bench.write(IPSEC_DATA_IN, word);
    CHECK(bench.read(IPSEC_FIFO) == 23);
}

TEST_CASE("a reset or a wipe in mid-job clears the keys, and the next jobs are good") {
    Bench bench(block_type(), both());
    Job with_held_keys = bench_job(false, IPSEC_CIPHER_NONE, IPSEC_MAC_HMAC_STORED, 0);
    with_held_keys.context_address = 0;
    REQUIRE(run_by_registers(bench, with_held_keys) == ACCEL_ERROR_NONE);
    const Bytes mac_without_keys = read_result(bench);

    const bool resets = GENERATE(true, false);
    for (const Cycle delay : {4, 30, 77, 400, 1000}) {
        write_bytes(bench.sram(), bench_context, test::random_bytes(IPSEC_CONTEXT_BYTES, 1));
        start_on_ring(bench, {protect_job(1500)});
        bench.wait_cycles(delay);
        REQUIRE(bench.read(ACCEL_STATUS) == ACCEL_STATUS_BUSY_MASK);
        CHECK(bench.read(IPSEC_MAC_KEY) == 0);
        CHECK(bench.read(IPSEC_RESULT) == 0);
        if (resets) bench.block().reset();
        if (!resets) bench.write(ACCEL_CONTROL, ACCEL_CONTROL_WIPE_MASK);
        CHECK(bench.read(ACCEL_STATUS) == 0);
        CHECK(read_result(bench) == Bytes(128));
        REQUIRE(run_by_registers(bench, with_held_keys) == ACCEL_ERROR_NONE);
        CHECK(read_result(bench) == mac_without_keys);
        require_good_jobs(bench);
    }
}

TEST_CASE("model and RTL agree in every cycle under random accesses and descriptors") {
    const SettingValues settings = GENERATE(
        SettingValues{}, SettingValues{{"bus.topology", "matrix"}},
        SettingValues{{"bus.data_bits", "64"}, {"ipsec.clock_ratio", "2"}},
        SettingValues{
            {"bus.topology", "matrix"}, {"shared.wait_states", "2"}, {"ipsec.clock_ratio", "3"}});
    CHECK(test::first_difference(block_type(), settings, random_accesses) == "");
}

TEST_CASE("a job that is cut short in any cycle ends alike on model and RTL") {
    const SettingValues settings =
        GENERATE(from_range(test::settings_for_cuts("ipsec.clock_ratio")));
    const bool fails = GENERATE(false, true);
    const auto stimulus = [fails](test::Session& session) { cut_jobs(session, fails); };
    CHECK(test::first_difference(block_type(), settings, stimulus) == "");
}

TEST_CASE("a job that starts while an aborted one's beats are under way waits alike") {
    const SettingValues settings{{"bus.topology", "matrix"},
                                 {"shared.wait_states", GENERATE("4", "15")}};
    BenchOptions options;
    options.bus = GENERATE(Implementation::model, Implementation::rtl);
    CHECK(test::first_difference(block_type(), settings, restart_at_once, options) == "");
}

TEST_CASE("a latency that the model cannot follow is refused by name") {
    CHECK_THAT(test::refusal_of_latency(block_type(), "slot.256", 0),
               test::contains("ipsec gives 'slot.256'"));
}

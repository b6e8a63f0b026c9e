// One set of cases for the model and the RTL. tests/system/test_elgamal.py runs the known answers.
#include "models/elgamal/elgamal.h"

#include <numeric>
#include <random>

#include "models/core/accel_regs.h"
#include "models/elgamal/core.h"
#include "platform/blocks/elgamal/calibration.h"
#include "tests/models/common/agreement.h"
#include "tests/models/common/both.h"

using namespace cryptovp;
using elgamal::Job;
using elgamal::load_job;
using elgamal::read_field;
using elgamal::run_job;

namespace {

Job with(Job job, uint32_t offset, const mpz_class& value) {
    job.fields[offset] = value;
    return job;
}

Job sign_job() {
    return {ELGAMAL_OPERATION_SIGN,
            {{ELGAMAL_MODE, 0}, {ELGAMAL_KEY, 5}, {ELGAMAL_DIGEST, 7}, {ELGAMAL_NONCE, 1}}};
}

// With v = 1, c is the x of G, and d = 7 * 5 * c + 1.
void require_good_signature(Bench& bench) {
    Job load = with(load_job(), ELGAMAL_MODE, 0);
    const mpz_class c = load.fields[ELGAMAL_BASE_X];
    REQUIRE(run_job(bench, load) == ACCEL_ERROR_NONE);
    REQUIRE(run_job(bench, sign_job()) == ACCEL_ERROR_NONE);
    REQUIRE(read_field(bench, ELGAMAL_RESULT_X) == c);
    REQUIRE(read_field(bench, ELGAMAL_RESULT_Y) == (35 * c + 1) % load.fields[ELGAMAL_ORDER]);
}

std::vector<bool> irq_levels(Bench& bench) {
    return {bench.irq(0).level_in(bench.now()), bench.irq(1).level_in(bench.now()),
            bench.irq(2).level_in(bench.now())};
}

void random_jobs(test::Session& session) {
    for (unsigned mode = 0; mode < 8; ++mode) {
        for (const Job& job : elgamal::random_jobs(session.random() / 8 * 8 + mode)) {
            session.note("error", run_job(session.bench, job));
            for (const uint32_t offset : {ELGAMAL_RESULT_X, ELGAMAL_RESULT_Y, ELGAMAL_DIGEST}) {
                session.note("result", read_field(session.bench, offset));
            }
            session.note_state();
        }
    }
}

void random_accesses(test::Session& session) {
    std::mt19937& random = session.random;
    for (int step = 0; step < 10'000; ++step) {
        uint32_t offset = random() % 8 * 4;
        if (random() % 2 == 0) offset = ELGAMAL_PORT + random() % 1000 * 4;
        uint32_t value = random() % 4 == 0 ? random() : random() % 16;
        if (offset == ACCEL_CONTROL && random() % 16 != 0) value = ACCEL_CONTROL_START_MASK;
        session.access(offset, random() % 2 == 0, value);
    }
    REQUIRE(session.bench.cycles().jobs > 100);
}

}  // namespace

TEST_CASE("wrong jobs give error codes, and the next job is good") {
    Bench bench(elgamal::block_type(), both());
    const mpz_class r = load_job().fields[ELGAMAL_ORDER];
    CHECK(bench.run_job(0) == ACCEL_ERROR_COMMAND);
    CHECK(bench.run_job(0x100 + ELGAMAL_OPERATION_HASH) == ACCEL_ERROR_COMMAND);
    CHECK(run_job(bench, sign_job()) == ELGAMAL_ERROR_NOT_LOADED);
    CHECK(run_job(bench, with(load_job(), ELGAMAL_ORDER, r + 1)) == ELGAMAL_ERROR_ORDER);
    CHECK(run_job(bench, with(load_job(), ELGAMAL_ORDER, 101)) == ELGAMAL_ERROR_ORDER);
    CHECK(run_job(bench, with(load_job(), ELGAMAL_BASE_X, 1)) == ELGAMAL_ERROR_POINT);
    CHECK(run_job(bench, {ELGAMAL_OPERATION_HALVE, {{ELGAMAL_P_X, 1}}}) == ELGAMAL_ERROR_POINT);
    CHECK(run_job(bench, {ELGAMAL_OPERATION_INVERT, {{ELGAMAL_P_X, 0}}}) ==
          ELGAMAL_ERROR_NO_INVERSE);
    require_good_signature(bench);

    CHECK(run_job(bench, with(sign_job(), ELGAMAL_KEY, 1)) == ELGAMAL_ERROR_KEY);
    CHECK(run_job(bench, with(sign_job(), ELGAMAL_KEY, r)) == ELGAMAL_ERROR_KEY);
    CHECK(run_job(bench, with(sign_job(), ELGAMAL_DIGEST, 0)) == ELGAMAL_ERROR_DIGEST);
    CHECK(run_job(bench, with(sign_job(), ELGAMAL_NONCE, r)) == ELGAMAL_ERROR_NONCE);
    CHECK(run_job(bench, with(sign_job(), ELGAMAL_ORDER, r)) == ELGAMAL_ERROR_NOT_LOADED);
}

TEST_CASE("a host's nonce signs only once") {
    Bench bench(elgamal::block_type(), both());
    require_good_signature(bench);
    CHECK(run_job(bench, {ELGAMAL_OPERATION_SIGN, {{ELGAMAL_DIGEST, 8}}}) == ELGAMAL_ERROR_NONCE);
}

TEST_CASE("the generator's next nonce is taken when one gives d = 0") {
    Bench bench(elgamal::block_type(), both());
    const mpz_class r = load_job().fields[ELGAMAL_ORDER];
    const auto answer = [&](const Job& job) {
        REQUIRE(run_job(bench, job) == ACCEL_ERROR_NONE);
        return read_field(bench, ELGAMAL_RESULT_X);
    };
    answer(load_job());
    const mpz_class first = answer({ELGAMAL_OPERATION_NONCE, {{ELGAMAL_XKEY, 9}}});
    const mpz_class second = answer({ELGAMAL_OPERATION_NONCE, {}});
    mpz_class s = answer({ELGAMAL_OPERATION_MULTIPLY, {{ELGAMAL_NONCE, first}}});
    mpz_invert(s.get_mpz_t(), s.get_mpz_t(), r.get_mpz_t());
    s = s * (r - first) % r;

    const mpz_class c = answer({ELGAMAL_OPERATION_SIGN,
                                {{ELGAMAL_MODE, ELGAMAL_MODE_GENERATOR_MASK},
                                 {ELGAMAL_XKEY, 9},
                                 {ELGAMAL_KEY, s},
                                 {ELGAMAL_DIGEST, 1}}});
    CHECK(read_field(bench, ELGAMAL_RESULT_Y) == (c * s + second) % r);
}

TEST_CASE("completion, error and status each have their own interrupt") {
    Bench bench(elgamal::block_type(), both());
    const auto levels_after = [&](const Job& job) {
        bench.write(ACCEL_IRQ_STATUS, 0xff);
        run_job(bench, job);
        bench.write(ACCEL_IRQ_ENABLE, ELGAMAL_IRQ_DONE | ELGAMAL_IRQ_ERROR | ELGAMAL_IRQ_READY);
        bench.wait_cycles(2);
        return irq_levels(bench);
    };
    CHECK(levels_after(load_job()) == std::vector{true, false, true});
    CHECK(levels_after({ELGAMAL_OPERATION_HASH, {}}) == std::vector{true, false, true});
    CHECK(levels_after({ELGAMAL_OPERATION_SQUARE, {}}) == std::vector{true, false, false});
    CHECK(levels_after({ELGAMAL_OPERATION_INVERT, {}}) == std::vector{true, true, false});
}

TEST_CASE("a sleeping chip keeps its state, and refuses jobs and writes") {
    Bench bench(elgamal::block_type(), both());
    require_good_signature(bench);
    const Job asleep{ELGAMAL_OPERATION_HASH, {{ELGAMAL_MODE, ELGAMAL_MODE_SLEEP_MASK}}};
    CHECK(run_job(bench, with(asleep, ELGAMAL_DIGEST, 99)) == ELGAMAL_ERROR_ASLEEP);
    bench.write(ELGAMAL_MODE, 0);
    CHECK(read_field(bench, ELGAMAL_DIGEST) == 7);
    CHECK(bench.run_job(ELGAMAL_OPERATION_KEYGEN) == ACCEL_ERROR_NONE);
}

TEST_CASE("secrets cannot be read back, and a wipe in mid-job erases them") {
    Bench bench(elgamal::block_type(), both());
    require_good_signature(bench);
    CHECK(read_field(bench, ELGAMAL_KEY) == 0);
    bench.start_job(ELGAMAL_OPERATION_KEYGEN);
    bench.wait_cycles(2000);
    REQUIRE(bench.read(ACCEL_STATUS) == ACCEL_STATUS_BUSY_MASK);
    bench.write(ACCEL_CONTROL, ACCEL_CONTROL_WIPE_MASK);
    CHECK(run_job(bench, load_job()) == ACCEL_ERROR_NONE);
    CHECK(bench.run_job(ELGAMAL_OPERATION_KEYGEN) == ELGAMAL_ERROR_KEY);
    require_good_signature(bench);
}

TEST_CASE("one unit is clocked in each cycle of a job, and none outside") {
    Bench bench(elgamal::block_type(), both());
    require_good_signature(bench);
    bench.wait_cycles(100);
    const BlockCycles cycles = bench.cycles();
    CHECK(std::accumulate(cycles.units.begin(), cycles.units.end(), Cycle{0}) == cycles.busy);
}

TEST_CASE("model and RTL agree on the results and each unit's cycles for random jobs") {
    const SettingValues settings{{"elgamal.clock_ratio", GENERATE("1", "3")}};
    CHECK(test::first_difference(elgamal::block_type(), settings, random_jobs) == "");
}

TEST_CASE("model and RTL agree in every cycle under random register accesses") {
    const SettingValues settings{{"elgamal.clock_ratio", GENERATE("1", "2")}};
    CHECK(test::first_difference(elgamal::block_type(), settings, random_accesses) == "");
}

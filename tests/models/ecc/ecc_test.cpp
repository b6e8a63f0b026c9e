// One set of cases for the model and the RTL. tests/system/test_ecc.py runs whole signatures.
#include "models/ecc/ecc.h"

#include <random>

#include "models/core/accel_regs.h"
#include "platform/blocks/ecc/assembler.h"
#include "platform/blocks/ecc/calibration.h"
#include "platform/compiler/curves/curves.h"
#include "tests/models/common/agreement.h"
#include "tests/models/common/both.h"

using namespace cryptovp;
using ecc::instruction;
using ecc::Program;
using ecc::zero;

namespace {

constexpr unsigned word_a = 3;
constexpr unsigned word_b = 4;

// Leaves a op b in the first result, by way of PE `pe`.
Program on_pe(unsigned op, unsigned pe = 0) {
    return {instruction(op, pe, word_a, word_b),
            instruction(ECC_OP_MOVE, 0, ECC_SOURCE_PE + pe, zero, ECC_WORD_RESULT)};
}

Program inversion() {
    return {instruction(ECC_OP_INVERT, 0, word_a, zero, ECC_WORD_RESULT)};
}

uint32_t run(Bench& bench, const Program& body, const mpz_class& m, const mpz_class& a,
             const mpz_class& b = 0) {
    ecc::load_field_program(bench, mpz_sizeinbase(m.get_mpz_t(), 2), m, body);
    ecc::write_word(bench, word_a, a);
    ecc::write_word(bench, word_b, b);
    return bench.run_job(0);
}

mpz_class result_of(Bench& bench, const Program& body, const mpz_class& m, const mpz_class& a,
                    const mpz_class& b = 0) {
    REQUIRE(run(bench, body, m, a, b) == ACCEL_ERROR_NONE);
    return ecc::read_result(bench, 0);
}

void require_good_job(Bench& bench) {
    REQUIRE(result_of(bench, on_pe(ECC_OP_MULTIPLY), 101, 20, 30) == 95);
}

// Mostly sound instructions over a few words and the PEs, so that a program gets somewhere.
uint32_t random_instruction(std::mt19937& random) {
    if (random() % 100 == 0) return random();
    const auto source = [&] { return (random() % 2 == 0 ? ECC_SOURCE_PE : word_a) + random() % 4; };
    const unsigned last = random() % 2 == 0 ? ECC_OP_MULTIPLY : ECC_OP_NEXT;
    const unsigned op = ECC_OP_ADD + random() % (last - ECC_OP_ADD + 1);
    const unsigned unit = random() % 4;
    const unsigned a = source();
    const unsigned b = source();
    return instruction(op, unit, a, b, random() % 7);
}

void random_programs(test::Session& session) {
    Bench& bench = session.bench;
    std::mt19937& random = session.random;
    gmp_randclass numbers(gmp_randinit_default);
    numbers.seed(random());
    for (int job = 0; job < 1000; ++job) {
        const unsigned bits = 1 + random() % (job % 8 == 0 ? 540 : 40);
        const mpz_class modulus = numbers.get_z_bits(bits) | 1;
        Program body(random() % 30);
        for (uint32_t& each : body) each = random_instruction(random);
        ecc::load_field_program(bench, bits, modulus, body);
        for (unsigned i = 0; i < 4; ++i) {
            ecc::write_word(bench, word_a + i, numbers.get_z_range(modulus));
        }
        session.note("error", bench.run_job(0));
        session.note("verdict", bench.read(ECC_VERDICT));
        for (const unsigned index : {0, 1}) session.note("result", ecc::read_result(bench, index));
        session.note_state();
    }
    REQUIRE(bench.cycles().compute > 20'000);
}

void random_accesses(test::Session& session) {
    Bench& bench = session.bench;
    std::mt19937& random = session.random;
    for (int step = 0; step < 10'000; ++step) {
        if (step % 200 == 0) {
            ecc::load_field_program(bench, 16, 65521, on_pe(ECC_OP_MULTIPLY));
            bench.start_job(0);
        }
        const uint32_t windows[] = {0, ECC_WIDTH, ECC_RESULT, ECC_PROGRAM, ECC_DATA};
        uint32_t offset = windows[random() % 5];
        offset += random() % (random() % 8 == 0 ? 2048 : 8) * 4;
        const uint32_t value = random() % 4 == 0 ? random() : random() % 4;
        session.access(offset, random() % 2 == 0, value);
    }
}

}  // namespace

TEST_CASE("every PE and the inverter compute modulo each curve's p and n") {
    const unsigned width = GENERATE(256, 521);
    Bench bench(ecc::block_type(), both(), {{"ecc.width", std::to_string(width)}});
    REQUIRE(bench.read(ECC_WIDTH) == width);
    gmp_randclass random(gmp_randinit_default);
    namespace ec = codegen::ec;
    for (const ec::Curve& curve : {ec::p256(), ec::p384(), ec::p521(), ec::ed25519()}) {
        if (curve.bits > width) continue;
        for (const mpz_class& m : {curve.p, curve.order}) {
            const mpz_class operands[] = {1, m - 1, (m + 1) / 2, random.get_z_range(m)};
            for (unsigned pe = 0; pe < ECC_PES; ++pe) {
                const mpz_class& a = operands[pe];
                const mpz_class b = pe < 2 ? mpz_class(m - 1) : random.get_z_range(m);
                CAPTURE(m, a, b);
                CHECK(result_of(bench, on_pe(ECC_OP_ADD, pe), m, a, b) == (a + b) % m);
                CHECK(result_of(bench, on_pe(ECC_OP_SUBTRACT, pe), m, a, b) == (m + a - b) % m);
                CHECK(result_of(bench, on_pe(ECC_OP_MULTIPLY, pe), m, a, b) == a * b % m);
                CHECK(result_of(bench, inversion(), m, a) * a % m == 1);
            }
        }
    }
}

TEST_CASE("the inverter's fixed steps are enough for every operand, and always as many") {
    Bench bench(ecc::block_type(), both(), {{"ecc.width", "256"}});
    for (const unsigned m : {131, 251}) {
        for (unsigned a = 1; a < m; ++a) {
            const BlockCycles before = bench.cycles();
            REQUIRE(result_of(bench, inversion(), m, a) * a % m == 1);
            // Two cycles a step, two steps for each of the 8 bits.
            REQUIRE((bench.cycles() - before).compute == 32);
        }
    }
}

TEST_CASE("wrong programs and operands give error codes, and the next job is good") {
    Bench bench(ecc::block_type(), both(), {{"ecc.width", "256"}});
    CHECK(bench.run_job(0) == ACCEL_ERROR_PROGRAM);
    CHECK(bench.run_job(ECC_PROGRAM_COUNT) == ACCEL_ERROR_COMMAND);
    CHECK(run(bench, inversion(), 101, 0) == ECC_ERROR_NO_INVERSE);
    CHECK(run(bench, inversion(), 105, 21) == ECC_ERROR_NO_INVERSE);
    CHECK(run(bench, inversion(), 100, 3) == ECC_ERROR_MODULUS);
    CHECK(run(bench, inversion(), two_to(257) - 1, 3) == ECC_ERROR_TOO_WIDE);
    CHECK(run(bench, on_pe(ECC_OP_ADD), 101, 1, 101) == ACCEL_ERROR_ARGUMENT);
    CHECK(run(bench, on_pe(ECC_OP_MULTIPLY), 101, 101, 1) == ACCEL_ERROR_ARGUMENT);
    CHECK(run(bench, {instruction(ECC_OP_MOVE, 0, 0, 0, ECC_WORDS)}, 3, 1) == ACCEL_ERROR_PROGRAM);

    ecc::load_program(bench, Program(ECC_PROGRAM_COUNT, instruction(ECC_OP_NEXT, 0, zero, zero)));
    CHECK(bench.run_job(0) == ACCEL_ERROR_PROGRAM);
    require_good_job(bench);
}

TEST_CASE("a failed requirement ends the job with its verdict and no error") {
    Bench bench(ecc::block_type(), both());
    const Program body{instruction(ECC_OP_LESS, 2, word_a, word_b),
                       instruction(ECC_OP_REQUIRE, 2, zero, zero, ECC_VERDICT_KEY_RANGE)};
    CHECK(run(bench, body, 3, 7, 7) == ACCEL_ERROR_NONE);
    CHECK(bench.read(ECC_VERDICT) == ECC_VERDICT_KEY_RANGE);
    CHECK(run(bench, body, 3, 6, 7) == ACCEL_ERROR_NONE);
    CHECK(bench.read(ECC_VERDICT) == ECC_VERDICT_ACCEPTED);
}

TEST_CASE("operands cannot be read back, and a wipe in mid-job erases them") {
    Bench bench(ecc::block_type(), both());
    require_good_job(bench);
    CHECK(bench.read(ECC_DATA + 4 * ECC_WORD_LIMBS * word_a) == 0);
    bench.start_job(0);
    CHECK(bench.read(ECC_RESULT) == 0);
    REQUIRE(bench.read(ACCEL_STATUS) == ACCEL_STATUS_BUSY_MASK);
    bench.write(ACCEL_CONTROL, ACCEL_CONTROL_WIPE_MASK);
    CHECK(bench.read(ACCEL_STATUS) == 0);

    ecc::load_program(bench, {instruction(ECC_OP_MOVE, 0, word_a, zero, ECC_WORD_RESULT),
                              instruction(ECC_OP_END, 0, zero, zero)});
    REQUIRE(bench.run_job(0) == ACCEL_ERROR_NONE);
    CHECK(ecc::read_result(bench, 0) == 0);
    require_good_job(bench);
}

TEST_CASE("a system reset in mid-job erases the data and keeps the control store") {
    Bench bench(ecc::block_type(), both());
    require_good_job(bench);
    bench.start_job(0);
    REQUIRE(bench.read(ACCEL_STATUS) == ACCEL_STATUS_BUSY_MASK);
    bench.block().reset();
    CHECK(bench.read(ACCEL_STATUS) == 0);
    CHECK(bench.run_job(0) == ECC_ERROR_MODULUS);

    ecc::write_word(bench, ECC_WORD_OPERAND, 103);
    ecc::write_word(bench, word_a, 20);
    ecc::write_word(bench, word_b, 30);
    REQUIRE(bench.run_job(0) == ACCEL_ERROR_NONE);
    CHECK(ecc::read_result(bench, 0) == 85);
}

TEST_CASE("model and RTL agree on the results and cycles of random programs") {
    const SettingValues settings =
        GENERATE(SettingValues{{"ecc.width", "521"}},
                 SettingValues{{"ecc.width", "256"}, {"ecc.clock_ratio", "3"}});
    CHECK(test::first_difference(ecc::block_type(), settings, random_programs) == "");
}

TEST_CASE("model and RTL agree in every cycle under random register accesses") {
    const SettingValues settings{{"ecc.clock_ratio", GENERATE("1", "2")}};
    CHECK(test::first_difference(ecc::block_type(), settings, random_accesses) == "");
}

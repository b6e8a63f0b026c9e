// A plain TLM-2.0 model, with its own thread and its own sense of time, on the bus.
#include "models/core/systemc_block.h"

#include "platform/calibration/bench.h"
#include "tests/support/catch.h"

using namespace cryptovp;
using sc_core::SC_NS;
using sc_core::sc_time;

namespace {

// A write of an address makes it think for 1 us, and then copy 9 bytes from there to 101 further.
// A read waits for 30 ns and annotates 15 more.
struct Copier : sc_core::sc_module {
    tlm_utils::simple_target_socket<Copier> target{"target"};
    tlm_utils::simple_initiator_socket<Copier> initiator{"initiator"};
    sc_core::sc_out<bool> irq{"irq"};
    sc_core::sc_out<bool> busy{"busy"};
    sc_core::sc_event started;
    uint32_t address = 0;

    explicit Copier(const sc_core::sc_module_name& name) : sc_module(name) {
        target.register_b_transport(this, &Copier::b_transport);
        sc_core::sc_spawn([this] { copy(); });
    }

    void b_transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
        if (payload.get_address() != 0) return;
        if (payload.is_write()) {
            std::memcpy(&address, payload.get_data_ptr(), 4);
            started.notify();
        } else {
            wait(30, SC_NS);
            delay += sc_time(15, SC_NS);
            std::memcpy(payload.get_data_ptr(), &address, 4);
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void copy() {
        wait(started);
        busy.write(true);
        wait(1000, SC_NS);
        std::array<uint8_t, 9> bytes{};
        for (const bool is_write : {false, true}) {
            tlm::tlm_generic_payload payload;
            payload.set_command(is_write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
            payload.set_address(address + (is_write ? 101 : 0));
            payload.set_data_ptr(bytes.data());
            payload.set_data_length(bytes.size());
            sc_time delay;
            initiator->b_transport(payload, delay);
        }
        busy.write(false);
        irq.write(true);
    }
};

BlockType copier_type(unsigned master_bits = 32) {
    BlockType type;
    type.name = "copier";
    type.make_model = [master_bits](const BlockContext& context) {
        auto block = std::make_unique<SystemcBlock>(context);
        auto& copier = block->add_module<Copier>();
        block->slave_socket().bind(copier.target);
        copier.initiator.bind(block->master_socket(master_bits));
        copier.irq(block->irq());
        copier.busy(block->busy());
        return block;
    };
    return type;
}

// Two words, which the bus reaches after 1 us and the debugger at once.
struct SlowWords : sc_core::sc_module {
    tlm_utils::simple_target_socket<SlowWords> target{"target"};
    std::array<uint32_t, 2> words{11, 22};

    explicit SlowWords(const sc_core::sc_module_name& name) : sc_module(name) {
        target.register_b_transport(this, &SlowWords::b_transport);
        target.register_transport_dbg(this, &SlowWords::move);
    }

    void b_transport(tlm::tlm_generic_payload& payload, sc_time& /*delay*/) {
        wait(1000, SC_NS);
        move(payload);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    unsigned move(tlm::tlm_generic_payload& payload) {
        if (payload.get_address() >= sizeof words) return 0;
        uint32_t& word = words.at(payload.get_address() / 4);
        if (payload.is_write()) std::memcpy(&word, payload.get_data_ptr(), 4);
        if (payload.is_read()) std::memcpy(payload.get_data_ptr(), &word, 4);
        return 4;
    }
};

BlockType slow_words_type() {
    static constexpr RegisterInfo words{"WORD", 0, 2, 4, 0, ~0U, ~0U, 0, 0, Traffic::control};
    BlockType type;
    type.name = "slow";
    type.registers = {&words, 1};
    type.make_model = [](const BlockContext& context) {
        auto block = std::make_unique<SystemcBlock>(context);
        block->slave_socket().bind(block->add_module<SlowWords>().target);
        return block;
    };
    return type;
}

uint32_t debug_read(Bench& bench, uint32_t offset) {
    uint32_t word = UINT32_MAX;
    REQUIRE(bench.bus().debug_access(bench.base() + offset, reinterpret_cast<uint8_t*>(&word),
                                     sizeof word, false));
    return word;
}

}  // namespace

TEST_CASE("a foreign model's waits and delays become wait states") {
    Bench bench(copier_type(), Implementation::model);
    bench.wait_cycles(1000);
    bench.read(0);
    CHECK(bench.now() == 1000 + 2 + 3 + 2);
    CHECK_THROWS(bench.read(4));
}

TEST_CASE("a foreign model keeps its own time, masters the bus and interrupts") {
    Bench bench(copier_type(), Implementation::model);
    bench.shared().write(Bench::shared_base, "123456789", 9);
    bench.write(0, Bench::shared_base);
    const Cycle written = bench.now() - 1;
    bench.wait_for_irq();
    // Two words and a byte are read; three bytes, a word and two bytes are written.
    CHECK(bench.now() - written == 100 + (4 + 3) + (5 + 3 + 4));
    std::string copy(11, '?');
    bench.shared().read(Bench::shared_base + 100, copy.data(), 11);
    CHECK(copy == std::string(1, 0) + "123456789" + '\0');
    CHECK(bench.cycles().jobs == 1);
    CHECK(bench.cycles().busy == bench.now() - written - 1);
}

TEST_CASE("a foreign model's master may be as wide as the bus") {
    CHECK_THROWS_WITH(Bench(copier_type(64), Implementation::model),
                      test::contains("bus.data_bits=64"));
    Bench bench(copier_type(64), Implementation::model, {{"bus.data_bits", "64"}});
    bench.shared().write(Bench::shared_base, "123456789", 9);
    bench.write(0, Bench::shared_base);
    bench.wait_for_irq();
    // A doubleword and a byte are read; three bytes, a word and two bytes are written.
    CHECK(bench.tally().master("copier").beats == 2 + 6);
    std::string copy(9, '?');
    bench.shared().read(Bench::shared_base + 101, copy.data(), 9);
    CHECK(copy == "123456789");
}

TEST_CASE("the debugger's read leaves a write that waits in a foreign model alone") {
    Bench bench(slow_words_type(), Implementation::model);
    bench.add_master("writer", [&bench](Thread& /*thread*/, MasterPort& port) {
        const uint32_t word = 33;
        port.write(bench.base(), &word, sizeof word);
    });
    bench.wait_cycles(50);
    CHECK(debug_read(bench, 0) == 11);
    CHECK(debug_read(bench, 4) == 22);
    bench.wait_cycles(100);
    CHECK(debug_read(bench, 0) == 33);
}

TEST_CASE("the debugger reads zero where a foreign model has no register") {
    Bench bench(slow_words_type(), Implementation::model);
    CHECK(debug_read(bench, 8) == 0);
}

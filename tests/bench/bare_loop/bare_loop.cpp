// Stands in for the Verilated library $BARE_LOOP_LIBRARY, and notes its inputs at each clock edge
// of a run. Afterwards it plays them to a fresh copy in a bare loop, and prints how long that took.
#include <dlfcn.h>
#include <verilated.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <memory>

#include "rtl/cosim/rtl_model.h"

namespace cryptovp {
namespace {

std::unique_ptr<RtlModel> make_real(VerilatedContext* context, const char* name) {
    void* library = dlopen(std::getenv("BARE_LOOP_LIBRARY"), RTLD_NOW);
    auto* make = reinterpret_cast<MakeRtlModel*>(dlsym(library, make_rtl_model_symbol));
    return std::unique_ptr<RtlModel>(make(context, name));
}

struct Inputs {
    explicit Inputs(RtlModel& model) {
        for (const RtlPort& port : model.ports()) {
            auto* data = static_cast<uint8_t*>(port.data);
            if (std::strcmp(port.name, "clk_i") == 0) clock = data;
            if (!port.is_input) continue;
            const size_t bytes = port.bits <= 8 ? 1 : port.bits <= 16 ? 2 : port.bits <= 32 ? 4 : 8;
            places.push_back({data, bytes});
        }
    }

    struct Place {
        uint8_t* data;
        size_t bytes;
    };
    uint8_t* clock = nullptr;
    std::vector<Place> places;
};

class Recorder : public RtlModel {
public:
    Recorder(VerilatedContext* context, const char* name)
        : context_(context), real_(make_real(context, name)), inputs_(*real_) {}
    ~Recorder() override { replay(); }

    void eval() override {
        if (*inputs_.clock != 0 && !was_high_) record_changes();
        was_high_ = *inputs_.clock != 0;
        real_->eval();
    }
    void trace(VerilatedFstC& waves) override { real_->trace(waves); }
    std::vector<RtlPort> ports() override { return real_->ports(); }
    const char* source_hash() const override { return real_->source_hash(); }

private:
    struct Change {
        size_t cycle;
        size_t input;
        uint64_t value;
    };

    void record_changes() {
        values_.resize(inputs_.places.size());
        for (size_t input = 0; input < values_.size(); ++input) {
            uint64_t value = 0;
            std::memcpy(&value, inputs_.places[input].data, inputs_.places[input].bytes);
            if (value != values_[input]) changes_.push_back({cycles_, input, value});
            values_[input] = value;
        }
        ++cycles_;
    }

    void replay() const {
        const std::unique_ptr<RtlModel> model = make_real(context_, "replay");
        const Inputs inputs(*model);
        auto change = changes_.begin();
        const std::clock_t start = std::clock();
        for (size_t cycle = 0; cycle < cycles_; ++cycle) {
            for (; change != changes_.end() && change->cycle == cycle; ++change) {
                const Inputs::Place& place = inputs.places[change->input];
                std::memcpy(place.data, &change->value, place.bytes);
            }
            for (const uint8_t level : {0, 1}) {
                *inputs.clock = level;
                model->eval();
            }
        }
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        std::fprintf(stderr, "bare loop: %zu cycles in %f seconds\n", cycles_, seconds);
    }

    VerilatedContext* context_;
    std::unique_ptr<RtlModel> real_;
    Inputs inputs_;
    std::vector<uint64_t> values_;
    std::vector<Change> changes_;
    size_t cycles_ = 0;
    bool was_high_ = false;
};

}  // namespace
}  // namespace cryptovp

extern "C" cryptovp::RtlModel* cryptovp_make_rtl_model_1(VerilatedContext* context,
                                                         const char* instance_name) {
    return new cryptovp::Recorder(context, instance_name);
}

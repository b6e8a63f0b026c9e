// Traces the input as a formula.
#include <cstdint>
#include <stdexcept>

#include "platform/compiler/formula_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        cryptovp::codegen::parse_formula({data, data + size});
    } catch (const std::invalid_argument&) {
        return 0;
    }
    return 0;
}

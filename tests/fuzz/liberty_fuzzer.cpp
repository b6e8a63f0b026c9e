// Opens the input as a cell library.
#include "models/core/errors.h"
#include "platform/explore/synth/liberty.h"
#include "tests/fuzz/input_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace cryptovp;
    try {
        explore::Library::open(test::save_input("input", data, size));
    } catch (const UsageError&) {
        return 0;
    }
    return 0;
}

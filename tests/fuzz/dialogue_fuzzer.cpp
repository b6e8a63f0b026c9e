// Reads the input as a dialogue, which then hears the same bytes.
#include "models/core/errors.h"
#include "platform/host/dialogue.h"
#include "tests/fuzz/input_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace cryptovp;
    try {
        Dialogue dialogue(test::save_input("input", data, size));
        for (size_t i = 0; i < size; ++i) {
            dialogue.take_byte();
            if (dialogue.hear(static_cast<char>(data[i]))) dialogue.expectation();
        }
    } catch (const UsageError&) {
        return 0;
    }
    return 0;
}

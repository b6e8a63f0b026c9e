// Reads every frame of the input, as a capture.
#include <stdexcept>

#include "platform/host/capture.h"
#include "tests/fuzz/input_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace cryptovp;
    try {
        CaptureReader reader(test::save_input("input", data, size));
        for (Frame frame; reader.read(frame);) continue;
    } catch (const std::runtime_error&) {
        return 0;
    }
    return 0;
}

#include "tests/firmware/ipsec/harness.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    cryptovp::test::check_frame({data, data + size});
    return 0;
}

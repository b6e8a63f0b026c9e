// Runs the input as a jobs file, which may also name itself as a key file or a message.
#include <algorithm>
#include <string>

#include "tests/firmware/words/sample_workload.h"
#include "tests/fuzz/input_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    // It must not open files outside its own folder.
    if (std::count(data, data + size, '/') != 0) return 0;
    std::string name = "sample";
    std::string jobs = "jobs=" + cryptovp::test::save_input("j", data, size);
    std::array<char*, 2> words{name.data(), jobs.data()};
    workload_main(&cryptovp::test::sample_workload, words.size(), words.data());
    return 0;
}

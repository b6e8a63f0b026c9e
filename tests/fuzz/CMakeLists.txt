# run.sh builds these with libFuzzer and sanitizers. Here they are only compiled.
add_library(fuzz_ipsec OBJECT packet_fuzzer.cpp sa_fuzzer.cpp)
target_link_libraries(fuzz_ipsec PRIVATE test_packet_harness)

add_library(fuzz_parsers OBJECT capture_fuzzer.cpp dialogue_fuzzer.cpp formula_fuzzer.cpp
    gdb_fuzzer.cpp image_fuzzer.cpp jobs_fuzzer.cpp keys_fuzzer.cpp liberty_fuzzer.cpp
    settings_fuzzer.cpp)
target_compile_options(fuzz_parsers PRIVATE -O0)
target_link_libraries(fuzz_parsers PRIVATE platform_compiler platform_explore)
cryptovp_expose_folder(fuzz_parsers PRIVATE tests/firmware/words)
cryptovp_expose_folder(fuzz_parsers PRIVATE tests/platform/host)
cryptovp_expose_folder(fuzz_parsers PRIVATE tests/fuzz)

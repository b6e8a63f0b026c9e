# ipsec.sh builds these with libFuzzer and sanitizers. Here they are only compiled.
add_library(fuzz_ipsec OBJECT packet_fuzzer.cpp sa_fuzzer.cpp)
target_link_libraries(fuzz_ipsec PRIVATE test_packet_harness)

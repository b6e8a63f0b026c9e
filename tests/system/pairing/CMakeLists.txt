cryptovp_test(test_pairing
    SOURCES bn_math.cpp bn_test.cpp tate_test.cpp workload.cpp
    LINKS test_process PkgConfig::gmp nlohmann_json::nlohmann_json
    NEEDS cryptovp firmware_pairing rtl_edwards rtl_hydra)
cryptovp_expose_folder(test_pairing PRIVATE tests/system/pairing)

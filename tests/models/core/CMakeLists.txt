cryptovp_test(test_core SOURCES core_test.cpp peripherals_test.cpp systemc_block_test.cpp
    LINKS platform_calibration models_timer models_uart SystemC::systemc)

cryptovp_test(test_bus SOURCES bus_test.cpp LINKS platform_calibration NEEDS rtl_bus)

cryptovp_test(test_edwards SOURCES edwards_test.cpp LINKS calibration_edwards NEEDS rtl_edwards)

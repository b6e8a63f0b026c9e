cryptovp_test(test_ecc SOURCES ecc_test.cpp LINKS calibration_ecc NEEDS rtl_ecc)

cryptovp_test(test_hydra SOURCES hydra_test.cpp LINKS calibration_hydra NEEDS rtl_hydra)

cryptovp_test(test_hydra SOURCES hydra_test.cpp LINKS calibration_hydra models_dma NEEDS rtl_hydra)

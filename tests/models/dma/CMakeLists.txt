cryptovp_test(test_dma SOURCES dma_test.cpp LINKS calibration_dma NEEDS rtl_dma)

cryptovp_test(test_net SOURCES net_test.cpp LINKS models_net platform_calibration)

cryptovp_test(test_ipsec_drivers SOURCES ipsec_drivers_test.cpp LINKS test_process
    NEEDS cryptovp test_firmware_ipsec_drivers rtl_ipsec rtl_dma)

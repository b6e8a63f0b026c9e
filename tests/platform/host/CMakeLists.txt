cryptovp_test(test_host SOURCES files_test.cpp gdb_test.cpp LINKS platform_host test_process)

cryptovp_test(test_words SOURCES words_test.cpp LINKS firmware_words test_process)

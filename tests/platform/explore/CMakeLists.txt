cryptovp_test(test_explore SOURCES explore_test.cpp LINKS platform_explore)

cryptovp_library(test_process SOURCES process.cpp LINKS test_support)

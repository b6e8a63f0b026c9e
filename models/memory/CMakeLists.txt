cryptovp_library(models_memory SOURCES memory.cpp LINKS models_core)

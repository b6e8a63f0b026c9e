cryptovp_library(models_timer SOURCES timer.cpp LINKS models_core)

cryptovp_library(models_uart SOURCES uart.cpp LINKS models_core)

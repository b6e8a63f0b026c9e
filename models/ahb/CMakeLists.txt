cryptovp_library(models_ahb SOURCES apb_bridge.cpp bus.cpp LINKS models_core)

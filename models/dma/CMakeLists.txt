cryptovp_library(models_dma SOURCES channel.cpp dma.cpp LINKS models_core)

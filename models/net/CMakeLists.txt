cryptovp_library(models_net SOURCES net.cpp receiver.cpp LINKS models_core)

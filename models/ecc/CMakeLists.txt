cryptovp_library(models_ecc SOURCES ecc.cpp processor.cpp LINKS models_core PkgConfig::gmp)

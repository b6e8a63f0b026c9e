cryptovp_library(models_edwards
    SOURCES edwards.cpp engine.cpp
    LINKS models_core PkgConfig::gmp
    PRIVATE_LINKS fmt::fmt)

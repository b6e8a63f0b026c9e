cryptovp_library(models_hydra
    SOURCES engine.cpp field.cpp hydra.cpp model.cpp
    LINKS models_core
    PRIVATE_LINKS PkgConfig::gmp fmt::fmt)

cryptovp_library(models_elgamal
    SOURCES chip.cpp elgamal.cpp field.cpp point_unit.cpp
    LINKS models_core PkgConfig::gmp
    PRIVATE_LINKS OpenSSL::Crypto)

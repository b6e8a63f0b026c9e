cryptovp_library(models_groupsig
    SOURCES client.cpp config.cpp controller.cpp core.cpp curve.cpp groupsig.cpp program.cpp
        server.cpp steps.cpp
    LINKS models_core PkgConfig::gmp
    PRIVATE_LINKS OpenSSL::Crypto)

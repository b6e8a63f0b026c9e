cryptovp_library(models_sha2 SOURCES hash_state.cpp sha2.cpp
    LINKS models_core PRIVATE_LINKS OpenSSL::Crypto)

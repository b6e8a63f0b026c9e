cryptovp_library(models_ipsec
    SOURCES core.cpp groestl.cpp ipsec.cpp job.cpp ring.cpp transform.cpp
    LINKS models_core
    PRIVATE_LINKS Boost::headers OpenSSL::Crypto)

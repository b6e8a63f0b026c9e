cryptovp_library(platform_groupsig
    SOURCES group_folder.cpp key_file.cpp random.cpp scheme.cpp
    LINKS models_groupsig
    PRIVATE_LINKS firmware_words platform_files fmt::fmt OpenSSL::Crypto)

cryptovp_library(platform_codegen
    SOURCES allocator.cpp formula_file.cpp graph.cpp pattern_search.cpp program_cache.cpp
        program_directory.cpp scheduler.cpp spill.cpp timeline.cpp trace.cpp
    LINKS PkgConfig::gmp
    PRIVATE_LINKS firmware_words fmt::fmt OpenSSL::Crypto)
cryptovp_expose_folder(platform_codegen PRIVATE firmware/drivers)

cryptovp_library(platform_codegen_hydra
    SOURCES bn/curve.cpp bn/pairing.cpp bn/tower.cpp bn/twist.cpp
        hydra/checker.cpp hydra/compiler.cpp hydra/listing.cpp hydra/programs.cpp hydra/target.cpp
    LINKS platform_codegen models_hydra
    PRIVATE_LINKS fmt::fmt)


add_subdirectory(ecc)
add_subdirectory(groupsig)
add_subdirectory(edwards)

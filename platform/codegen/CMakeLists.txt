cryptovp_library(platform_codegen
    SOURCES graph.cpp program_cache.cpp program_directory.cpp scheduler.cpp timeline.cpp trace.cpp
    LINKS crypto fmt gmp gmpxx)
add_subdirectory(ecc)

cryptovp_library(platform_codegen_ecc
    SOURCES assembler.cpp computation.cpp curves.cpp group.cpp programs.cpp
    LINKS models_ecc platform_codegen)

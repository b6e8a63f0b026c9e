file(GLOB tables CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/models/*/latency.toml")

cryptovp_library(platform_calibration
    SOURCES bench.cpp calibrator.cpp latency_file.cpp tally.cpp
    LINKS models_ahb models_memory rtl_cosim
    PRIVATE_LINKS fmt::fmt tomlplusplus::tomlplusplus)
cryptovp_embed(platform_calibration built_in_latency_file ${tables})

# blocks/foo.cpp measures the RTL of block foo, and becomes the target calibration_foo.
file(GLOB calibrations CONFIGURE_DEPENDS blocks/*.cpp)
foreach(source IN LISTS calibrations)
    cmake_path(GET source STEM block)
    cryptovp_library(calibration_${block} SOURCES "${source}"
        LINKS platform_calibration models_${block} fmt::fmt
            $<TARGET_NAME_IF_EXISTS:codegen_${block}>)
endforeach()

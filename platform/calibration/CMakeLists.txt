file(GLOB tables CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/models/*/latency.toml")

cryptovp_library(platform_calibration
    SOURCES bench.cpp calibrator.cpp latency_file.cpp tally.cpp
    LINKS models_ahb models_memory rtl_cosim
    PRIVATE_LINKS fmt::fmt tomlplusplus::tomlplusplus)
cryptovp_embed(platform_calibration built_in_latency_file ${tables})

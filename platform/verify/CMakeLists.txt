cryptovp_library(platform_verify SOURCES comparison.cpp payload_recorder.cpp
    LINKS platform_soc PRIVATE_LINKS fmt::fmt)

cryptovp_library(platform_profile
    SOURCES attribution.cpp block_use.cpp bottleneck.cpp bus_traffic.cpp call_stacks.cpp
        call_tree.cpp compare.cpp frames.cpp functions.cpp histogram.cpp html.cpp meters.cpp
        page.cpp profiler.cpp regions.cpp report.cpp summary.cpp text.cpp trace.cpp window.cpp
    LINKS models_core platform_files
    PRIVATE_LINKS fmt::fmt nlohmann_json::nlohmann_json)
# Only the CPU's events are needed, not the CPU.
cryptovp_expose_folder(platform_profile PUBLIC models/cpu)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
cryptovp_embed(platform_profile profile_page_file ${page_files})

# Every folder of models/ is linked, so a new block needs only its line in blocks.cpp.
file(GLOB model_lists CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
    "${PROJECT_SOURCE_DIR}/models/*/CMakeLists.txt")
list(TRANSFORM model_lists REPLACE "models/(.*)/CMakeLists.txt" "models_\\1" OUTPUT_VARIABLE models)

cryptovp_library(platform_soc
    SOURCES blocks.cpp configuration.cpp cpu_target.cpp image.cpp intel_hex.cpp plugin_loader.cpp
        post_mortem.cpp run.cpp run_outputs.cpp session.cpp settings_file.cpp soc.cpp stub.cpp
        toml_text.cpp warnings.cpp
    LINKS ${models} rtl_cosim platform_calibration platform_capture platform_codegen
        platform_codegen_ecc platform_codegen_groupsig
        platform_codegen_edwards platform_codegen_hydra platform_host platform_profile
    PRIVATE_LINKS tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
cryptovp_expose_folder(platform_soc PUBLIC platform/plugin)
set_source_files_properties(plugin_loader.cpp PROPERTIES
    COMPILE_DEFINITIONS "CRYPTOVP_VERSION=\"${PROJECT_VERSION}\"")

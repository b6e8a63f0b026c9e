# `cmake --install`, and the Debian package that `cpack` makes. The program finds its files from its
# own place, so the folders are fixed and an installation can be moved.
include(CMakePackageConfigHelpers)

set(shared_libraries models_core rtl_cosim platform_calibration platform_systemc verilated)
set_target_properties(${shared_libraries} PROPERTIES INSTALL_RPATH "$ORIGIN")
set_target_properties(cryptovp PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/cryptovp")
# For a SystemC that is outside the system's folders.
set_target_properties(cryptovp ${shared_libraries} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cryptovp DESTINATION bin)
install(TARGETS ${shared_libraries} DESTINATION lib/cryptovp)

# Whichever RTL variants and workloads have been built.
install(DIRECTORY "${CRYPTOVP_RTL_DIR}" DESTINATION lib/cryptovp)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/cryptovp/workloads"
    "${PROJECT_BINARY_DIR}/share/cryptovp/firmware" DESTINATION share/cryptovp)

# The firmware kit and the RTL keep the layout of the source tree, and with it their include paths.
install(DIRECTORY firmware DESTINATION share/cryptovp
    PATTERN CMakeLists.txt EXCLUDE PATTERN ".clang-*" EXCLUDE)
file(GLOB register_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
    models/*/*_regs.h models/*/*.rdl)
foreach(file IN LISTS register_files)
    cmake_path(GET file PARENT_PATH folder)
    install(FILES "${file}" DESTINATION "share/cryptovp/${folder}")
endforeach()
install(DIRECTORY rtl DESTINATION share/cryptovp FILES_MATCHING PATTERN "*.sv" PATTERN "*.svh"
    PATTERN cosim EXCLUDE)
install(DIRECTORY examples DESTINATION share/cryptovp PATTERN build EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/cryptovp)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/cryptovp OPTIONAL)

# What plug-ins and other people's platforms are built with.
install(FILES platform/systemc/systemc.h DESTINATION include/cryptovp)
foreach(folder models/core models/memory models/modules platform/calibration platform/plugin
        rtl/cosim)
    install(DIRECTORY ${folder}/ DESTINATION include/cryptovp/${folder}
        FILES_MATCHING PATTERN "*.h")
endforeach()
set(systemc_hints ${systemc_INCLUDEDIR} ${systemc_LIBDIR})
if(SystemCLanguage_FOUND)
    get_target_property(systemc_library SystemC::systemc LOCATION)
    get_target_property(systemc_hints SystemC::systemc INTERFACE_INCLUDE_DIRECTORIES)
    cmake_path(GET systemc_library PARENT_PATH systemc_folder)
    list(APPEND systemc_hints "${systemc_folder}")
endif()
execute_process(COMMAND "${VERILATOR_PROGRAM}" --version OUTPUT_VARIABLE verilator_version)
string(REGEX MATCH "[0-9]+\\.[0-9]+" verilator_version "${verilator_version}")
set(package "${PROJECT_BINARY_DIR}/package")
configure_package_config_file(cmake/package/cryptovp-config.cmake.in
    "${package}/cryptovp-config.cmake" INSTALL_DESTINATION lib/cmake/cryptovp)
write_basic_package_version_file("${package}/cryptovp-config-version.cmake"
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${package}/cryptovp-config.cmake" "${package}/cryptovp-config-version.cmake"
    cmake/Verilate.cmake cmake/run_verilator.cmake DESTINATION lib/cmake/cryptovp)
install(DIRECTORY cmake/package/ DESTINATION lib/cmake/cryptovp FILES_MATCHING PATTERN "*.cmake")

# The manual page and the completions come from the program's own help.
set(write_manual "${PROJECT_SOURCE_DIR}/cmake/package/write_manual.sh")
add_custom_command(OUTPUT "${package}/cryptovp.1" DEPENDS cryptovp "${write_manual}" VERBATIM
    COMMAND bash "${write_manual}" "$<TARGET_FILE:cryptovp>" "${package}/cryptovp.1")
add_custom_target(manual_page ALL DEPENDS "${package}/cryptovp.1")
install(FILES "${package}/cryptovp.1" DESTINATION share/man/man1)
install(FILES cmake/package/completion.bash DESTINATION share/bash-completion/completions
    RENAME cryptovp)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cryptovp maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs Cortex-M firmware on a TLM-2.0 model of a bus, DMA and crypto accelerators,
profiles where the cycles go, and co-simulates any block as Verilated RTL.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
# What `wrap` and users' own firmware and platforms are built with.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, make, g++, gcc-arm-none-eabi, picolibc-arm-none-eabi, \
libsystemc-dev, verilator, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb-multiarch, yosys, nextpnr-ice40")
include(CPack)

file(GLOB commands CONFIGURE_DEPENDS *_command.cpp)
add_executable(cryptovp main.cpp command_line.cpp run_options.cpp ${commands})
cryptovp_expose_folder(cryptovp PRIVATE platform/cli)
target_compile_options(cryptovp PRIVATE ${CRYPTOVP_WARNINGS})
target_link_libraries(cryptovp PRIVATE
    platform_reproduce platform_groupsig platform_soc platform_verify
    calibration_blocks Boost::program_options)
set_source_files_properties(main.cpp PROPERTIES
    COMPILE_DEFINITIONS "CRYPTOVP_VERSION=\"${PROJECT_VERSION}\"")

# How tests are declared.

find_package(Catch2 REQUIRED CONFIG)
include(Catch)

# cryptovp_test(NAME SOURCES file... [LINKS target...] [NEEDS target...])
# Every Catch2 case becomes a CTest test. NEEDS names what it loads at run time: RTL or firmware.
function(cryptovp_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS;NEEDS")
    add_executable(${name} ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    # Catch2's macros are slow to optimise, and the work under test is in the libraries.
    target_compile_options(${name} PRIVATE ${CRYPTOVP_WARNINGS} -O0)
    target_link_libraries(${name} PRIVATE test_support ${arg_LINKS})
    if(arg_NEEDS)
        add_dependencies(${name} ${arg_NEEDS})
    endif()
    catch_discover_tests(${name} TEST_PREFIX "${name}: "
        PROPERTIES LABELS unit TIMEOUT 600 SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

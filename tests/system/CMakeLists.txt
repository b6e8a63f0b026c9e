# Each test_*.py runs the whole program under pytest, and is one CTest test.
find_program(CRYPTOVP_PYTHON python3 DOC "A Python with the packages of tools/requirements.txt")
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
set(environment
    "CRYPTOVP=$<TARGET_FILE:cryptovp>" "CRYPTOVP_BUILD=${PROJECT_BINARY_DIR}"
    "CRYPTOVP_CACHE=${PROJECT_BINARY_DIR}/cache" PYTHONDONTWRITEBYTECODE=1)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME "system: ${name}" COMMAND "${CRYPTOVP_PYTHON}" -m pytest -q "${script}")
    # pytest's last line starts with the skipped tests only when none has passed or failed.
    set_tests_properties("system: ${name}" PROPERTIES LABELS system TIMEOUT 1200
        ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped(, [0-9]+ deselected)? in")
endforeach()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
cryptovp_add_folders(${folders})

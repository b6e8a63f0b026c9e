# The rogue takes the name of a real block, so that CRYPTOVP_RTL_PATH can put it into a whole run.
set(folder "${PROJECT_BINARY_DIR}/tests/rogue")
set(sources "${CMAKE_CURRENT_SOURCE_DIR}/rogue.sv")
cryptovp_verilate(rogue BLOCK rogue TOP rogue VARIANT default FOLDER "${folder}" SOURCES ${sources})
file(MAKE_DIRECTORY "${folder}")
file(CREATE_LINK rogue.default.so "${folder}/sha2.default.so" SYMBOLIC)
cryptovp_write_rtl_manifest(rogue rogue default "${sources}" "${folder}")

cryptovp_test(test_cosim SOURCES cosim_test.cpp LINKS platform_calibration NEEDS ${rogue} rtl_bus)

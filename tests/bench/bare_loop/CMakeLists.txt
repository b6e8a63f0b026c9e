add_library(bare_loop MODULE bare_loop.cpp)
set_target_properties(bare_loop PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_compile_options(bare_loop PRIVATE ${CRYPTOVP_WARNINGS})
target_link_libraries(bare_loop PRIVATE verilated ${CMAKE_DL_LIBS})

# Builds one variant of a design as a loadable library. Users' plug-ins use this too.

# cryptovp_verilate(TARGET_VARIABLE BLOCK name TOP module VARIANT "A=1,B=2"|default FOLDER path
#                   SOURCES absolute-path... [FLAGS verilator-flag...])
# The library is FOLDER/BLOCK.VARIANT.so, with "-" for "=" and "." for ",".
function(cryptovp_verilate target_variable)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "BLOCK;TOP;VARIANT;FOLDER" "SOURCES;FLAGS")
    set(flags ${arg_FLAGS})
    if(NOT arg_VARIANT STREQUAL "default")
        string(REPLACE "," ";" parameters "${arg_VARIANT}")
        list(SORT parameters)
        list(JOIN parameters "." arg_VARIANT)
        list(TRANSFORM parameters PREPEND -G)
        list(APPEND flags ${parameters})
    endif()
    string(REPLACE "=" "-" file_name "${arg_BLOCK}.${arg_VARIANT}")
    set(target "rtl_${file_name}")
    set(work "${CMAKE_CURRENT_BINARY_DIR}/${file_name}")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_verilator.cmake")
    add_custom_command(OUTPUT "${work}/fast.cpp" "${work}/slow.cpp" VERBATIM
        DEPENDS ${arg_SOURCES} "${script}" COMMENT "Verilating ${file_name}"
        COMMAND "${CMAKE_COMMAND}" "-DVERILATOR=${VERILATOR_PROGRAM}" "-DTOP=${arg_TOP}"
            "-DFLAGS=${flags}" "-DSOURCES=${arg_SOURCES}" "-DWORK=${work}" -P "${script}")
    add_library(${target} MODULE "${work}/fast.cpp" "${work}/slow.cpp")
    set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME "${file_name}"
        LIBRARY_OUTPUT_DIRECTORY "${arg_FOLDER}" CXX_VISIBILITY_PRESET hidden)
    set_source_files_properties("${work}/fast.cpp" PROPERTIES COMPILE_OPTIONS "-O1;-w")
    set_source_files_properties("${work}/slow.cpp" PROPERTIES COMPILE_OPTIONS "-O0;-w")
    target_link_libraries(${target} PRIVATE cryptovp::verilated)
    set(${target_variable} ${target} PARENT_SCOPE)
endfunction()

# How SystemVerilog becomes libraries that the program loads on demand.

find_program(VERILATOR_PROGRAM verilator REQUIRED)
if(NOT VERILATOR_INCLUDE_DIR)
    execute_process(COMMAND "${VERILATOR_PROGRAM}" --getenv VERILATOR_ROOT
        OUTPUT_VARIABLE verilator_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(VERILATOR_INCLUDE_DIR "${verilator_root}/include" CACHE PATH "Verilator's runtime")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Verilate.cmake")

set(CRYPTOVP_RTL_DIR "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/rtl")
add_custom_target(rtl_all)

# cryptovp_rtl(BLOCK TOP module SOURCES file... [VARIANTS "A=1,B=2"...] [FLAGS verilator-flag...])
# Builds one library for each set of parameters, and the target rtl_BLOCK for all of them.
# Packages come first in SOURCES. A name that is not in this folder is taken from rtl/common.
# More variants can be asked for with -DCRYPTOVP_VARIANTS_<block>="A=1,B=3;A=2,B=3".
function(cryptovp_rtl block)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "TOP" "SOURCES;VARIANTS;FLAGS")
    set(sources "")
    foreach(source IN LISTS arg_SOURCES)
        if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
            set(source "${PROJECT_SOURCE_DIR}/rtl/common/${source}")
        endif()
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        list(APPEND sources "${source}")
    endforeach()
    if(NOT arg_VARIANTS)
        set(arg_VARIANTS default)
    endif()
    add_custom_target(rtl_${block})
    add_dependencies(rtl_all rtl_${block})
    foreach(variant IN LISTS arg_VARIANTS CRYPTOVP_VARIANTS_${block})
        cryptovp_verilate(target BLOCK ${block} TOP ${arg_TOP} VARIANT "${variant}"
            FOLDER "${CRYPTOVP_RTL_DIR}" SOURCES ${sources} FLAGS ${arg_FLAGS})
        add_dependencies(rtl_${block} ${target})
    endforeach()
    cryptovp_write_rtl_manifest(${block} ${arg_TOP} "${arg_VARIANTS}" "${sources}"
        "${CRYPTOVP_RTL_DIR}")
endfunction()

# The linter and `cryptovp synth` learn a block's top, variants and sources from BLOCK.manifest.
function(cryptovp_write_rtl_manifest block top variants sources folder)
    set(text "top ${top}\n")
    foreach(variant IN LISTS variants)
        string(APPEND text "variant ${variant}\n")
    endforeach()
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH source "${PROJECT_SOURCE_DIR}" "${source}")
        string(APPEND text "source ${source}\n")
    endforeach()
    file(CONFIGURE OUTPUT "${folder}/${block}.manifest" CONTENT "${text}")
endfunction()

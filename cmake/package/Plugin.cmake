# A user's own block. Either call, or both with one NAME, builds the plug-in NAME.so.

# cryptovp_add_rtl(NAME TOP module SOURCES file... [PARAMETERS NAME=VALUE...]
#                  [PORTS ours=yours...] [RESET_ACTIVE_HIGH] [FLAGS verilator-flag...])
# The Verilated design is a second library, NAME.default.so, which must stay beside the first.
function(cryptovp_add_rtl name)
    cmake_parse_arguments(PARSE_ARGV 1 arg RESET_ACTIVE_HIGH TOP "SOURCES;PARAMETERS;PORTS;FLAGS")
    if(NOT arg_TOP OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Write cryptovp_add_rtl(${name} TOP module SOURCES file...)")
    endif()
    _cryptovp_plugin(${name})
    _cryptovp_find_verilator()

    set(sources "")
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        list(APPEND sources "${source}")
    endforeach()
    list(TRANSFORM arg_PARAMETERS PREPEND -G)
    cryptovp_verilate(design BLOCK ${name} TOP ${arg_TOP} VARIANT default
        FOLDER "${CMAKE_CURRENT_BINARY_DIR}" SOURCES ${sources}
        FLAGS -Wno-fatal ${arg_PARAMETERS} ${arg_FLAGS})
    add_dependencies(${name}_plugin ${design})

    _cryptovp_port_map(ports ${arg_PORTS})
    string(TOLOWER "${arg_RESET_ACTIVE_HIGH}" is_reset_active_high)
    _cryptovp_add_generated(${name} rtl [[
void cryptovp_plugin_rtl(cryptovp::Plugin& plugin) {
    plugin.type.rtl_parameters = [](const auto&) { return cryptovp::RtlParameters{}; };
    plugin.rtl.design = "@name@";
    plugin.rtl.port_names = {@ports@};
    plugin.rtl.is_reset_active_high = @is_reset_active_high@;
}]])
endfunction()

# cryptovp_add_model(NAME SOURCES file... [LINKS target...])
# One of the sources defines cryptovp_plugin_model(); see platform/plugin/plugin.h.
function(cryptovp_add_model name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Write cryptovp_add_model(${name} SOURCES file...)")
    endif()
    _cryptovp_plugin(${name})
    target_sources(${name}_plugin PRIVATE ${arg_SOURCES})
    target_link_libraries(${name}_plugin PRIVATE ${arg_LINKS})

    # SystemC's headers are needed only by a model that includes them.
    find_package(SystemCLanguage CONFIG QUIET)
    find_package(PkgConfig QUIET)
    if(TARGET SystemC::systemc)
        target_link_libraries(${name}_plugin PRIVATE SystemC::systemc)
    elseif(PKG_CONFIG_FOUND)
        pkg_check_modules(cryptovp_systemc QUIET IMPORTED_TARGET systemc)
        target_link_libraries(${name}_plugin PRIVATE
            $<TARGET_NAME_IF_EXISTS:PkgConfig::cryptovp_systemc>)
    endif()
    target_compile_definitions(${name}_plugin PRIVATE
        SC_ALLOW_DEPRECATED_IEEE_API SC_INCLUDE_DYNAMIC_PROCESSES)
endfunction()

function(_cryptovp_plugin name)
    if(TARGET ${name}_plugin)
        return()
    endif()
    if(NOT CMAKE_CXX_COMPILER_LOADED)
        message(FATAL_ERROR "A plug-in needs C++: write project(${PROJECT_NAME} CXX)")
    endif()
    add_library(${name}_plugin MODULE)
    set_target_properties(${name}_plugin PROPERTIES PREFIX "" OUTPUT_NAME ${name}
        CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    if(NOT CMAKE_BUILD_TYPE)
        target_compile_options(${name}_plugin PRIVATE -O2)
    endif()
    target_include_directories(${name}_plugin SYSTEM PRIVATE "${CRYPTOVP_PREFIX}/include/cryptovp")
    foreach(library platform_calibration rtl_cosim models_core)
        target_link_libraries(${name}_plugin PRIVATE
            "${CRYPTOVP_PREFIX}/lib/cryptovp/libcryptovp_${library}.so")
    endforeach()
    _cryptovp_add_generated(${name} version
        [[const char* cryptovp_plugin_version() { return "@cryptovp_VERSION@"; }]])
endfunction()

function(_cryptovp_add_generated name part text)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}_${part}.cpp")
    file(CONFIGURE OUTPUT "${file}" @ONLY
        CONTENT "#include \"platform/plugin/plugin.h\"\n${text}\n")
    target_sources(${name}_plugin PRIVATE "${file}")
endfunction()

function(_cryptovp_port_map result)
    set(known clk_i rst_ni hclken_i hsel_i haddr_i htrans_i hwrite_i hsize_i hburst_i hprot_i
        hwdata_i hready_i hreadyout_o hresp_o hrdata_o m_haddr_o m_htrans_o m_hwrite_o m_hsize_o
        m_hburst_o m_hprot_o m_hwdata_o m_hready_i m_hresp_i m_hrdata_i
        irq_o dreq_o busy_o compute_o transfer_o done_o idle_o units_o)
    set(map "")
    foreach(pair IN LISTS ARGN)
        string(REGEX MATCH "^([a-z_]+)=([A-Za-z0-9_]+)$" match "${pair}")
        if(NOT match OR NOT CMAKE_MATCH_1 IN_LIST known)
            list(JOIN known " " known)
            message(FATAL_ERROR "PORTS ${pair}: write ours=yours, where ours is one of: ${known}")
        endif()
        string(APPEND map "{\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\"}, ")
    endforeach()
    set(${result} "${map}" PARENT_SCOPE)
endfunction()

# The design runs on the program's copy of Verilator's runtime, so the versions must be equal.
function(_cryptovp_find_verilator)
    if(TARGET cryptovp::verilated)
        return()
    endif()
    find_program(VERILATOR_PROGRAM verilator)
    if(VERILATOR_PROGRAM)
        execute_process(COMMAND "${VERILATOR_PROGRAM}" --version OUTPUT_VARIABLE version)
    endif()
    if(NOT version MATCHES "^Verilator ${CRYPTOVP_VERILATOR_VERSION} ")
        message(FATAL_ERROR "RTL plug-ins need Verilator ${CRYPTOVP_VERILATOR_VERSION}, with which "
            "cryptovp was built. Install the package verilator, or set VERILATOR_PROGRAM.")
    endif()
    execute_process(COMMAND "${VERILATOR_PROGRAM}" --getenv VERILATOR_ROOT
        OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    add_library(cryptovp::verilated SHARED IMPORTED)
    set_target_properties(cryptovp::verilated PROPERTIES
        IMPORTED_LOCATION "${CRYPTOVP_PREFIX}/lib/cryptovp/libcryptovp_verilated.so"
        INTERFACE_COMPILE_DEFINITIONS VL_TIME_CONTEXT
        INTERFACE_COMPILE_FEATURES cxx_std_17
        INTERFACE_INCLUDE_DIRECTORIES
            "${CRYPTOVP_PREFIX}/include/cryptovp;${root}/include;${root}/include/vltstd")
endfunction()

# Runs Verilator on SOURCES and gathers its output into two files, which compile ten times as
# fast as its many: fast.cpp, run in every cycle, and slow.cpp, with set-up and tracing.

file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")
# Paths end up in the generated code. Relative ones let ccache serve other checkouts.
set(relative_sources "")
foreach(source IN LISTS SOURCES)
    file(RELATIVE_PATH source "${WORK}" "${source}")
    list(APPEND relative_sources "${source}")
endforeach()
execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY "${WORK}"
    COMMAND "${VERILATOR}" --cc --prefix Vtop --top-module "${TOP}" --Mdir . -O3
        --x-assign fast --x-initial fast --no-timing --trace-fst --trace-max-array 16
        --output-split-cfuncs 1000 --output-split-ctrace 1000 --no-decoration
        ${FLAGS} ${relative_sources})

set(hashes "")
foreach(source IN LISTS SOURCES)
    file(SHA256 "${source}" hash)
    string(APPEND hashes "${hash}")
endforeach()
string(SHA256 hash "${hashes}")

set(ports "")
file(STRINGS "${WORK}/Vtop.h" declarations REGEX "^ *VL_(IN|OUT)(8|16|64|W)?\\(")
foreach(declaration IN LISTS declarations)
    if(declaration MATCHES "VL_(IN|OUT)[0-9W]*\\(&?([A-Za-z0-9_]+),([0-9]+),([0-9]+)")
        math(EXPR bits "${CMAKE_MATCH_3} - ${CMAKE_MATCH_4} + 1")
        string(APPEND ports " PORT(${CMAKE_MATCH_2}, ${bits}, ${CMAKE_MATCH_1})")
    endif()
endforeach()

set(fast "")
set(slow "")
file(GLOB files RELATIVE "${WORK}" "${WORK}/Vtop*.cpp")
foreach(file IN LISTS files)
    if(file MATCHES "__Slow|__Trace|__Syms")
        string(APPEND slow "#include \"${file}\"\n")
    else()
        string(APPEND fast "#include \"${file}\"\n")
    endif()
endforeach()
file(WRITE "${WORK}/fast.cpp" "${fast}")
file(WRITE "${WORK}/slow.cpp" "${slow}
#define CRYPTOVP_PORTS(PORT)${ports}
#define CRYPTOVP_RTL_HASH \"${hash}\"
#include \"rtl/cosim/verilated_entry.h\"
")

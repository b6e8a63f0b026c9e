# Copies of the IPsec RTL with one change each, for tests/system/test_ipsec_rtl.py.

# changed_ipsec(NAME VARIANT FILE) builds tests/rtl/NAME/ipsec.<variant>.so. In NAME.txt, each "-"
# line is a text of rtl/ipsec/FILE, and the "+" line after it is what replaces that.
function(changed_ipsec name variant file)
    set(original "${PROJECT_SOURCE_DIR}/rtl/ipsec/${file}")
    set(patch "${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${original}" "${patch}")
    file(READ "${original}" text)
    file(READ "${patch}" changes)
    while(changes MATCHES "^-([^\n]*)\n\\+([^\n]*)\n(.*)")
        set(changes "${CMAKE_MATCH_3}")
        string(REPLACE "${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}" text "${text}")
    endwhile()
    set(copy "${CMAKE_CURRENT_BINARY_DIR}/${name}/${file}")
    file(CONFIGURE OUTPUT "${copy}" CONTENT "${text}" @ONLY)

    file(STRINGS "${CRYPTOVP_RTL_DIR}/ipsec.manifest" sources REGEX "^source ")
    list(TRANSFORM sources REPLACE "^source " "${PROJECT_SOURCE_DIR}/")
    list(TRANSFORM sources REPLACE "^.*/${file}$" "${copy}")
    cryptovp_verilate(target BLOCK ${name} TOP ipsec_top VARIANT "${variant}"
        FOLDER "${PROJECT_BINARY_DIR}/tests/rtl/${name}" SOURCES ${sources})
    string(REPLACE "rtl_${name}" ipsec library "${target}")
    set_target_properties(${target} PROPERTIES OUTPUT_NAME "${library}")
    add_dependencies(changed_ipsec_rtl ${target})
endfunction()

add_custom_target(changed_ipsec_rtl)
changed_ipsec(extra_stage "DataBits=32,Has256=1,Has512=1,TBox=0" ipsec_round.sv)
changed_ipsec(wrong_sbox "DataBits=32,Has256=1,Has512=0,TBox=0" ipsec_pkg.sv)

# cryptovp_firmware(<name> <source>...) builds <name>.elf with the runtime, drivers and libraries.
function(cryptovp_firmware name)
    get_target_property(script cryptovp::firmware LINKER_SCRIPT)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE cryptovp::firmware)
    # The script comes last, so that it sees the caller's --defsym options.
    target_link_libraries(${name} PRIVATE "-T\"${script}\"")
    target_link_options(${name} PRIVATE -nostartfiles --oslib=semihost
        LINKER:--gc-sections LINKER:--no-warn-rwx-segments)
    set_target_properties(${name} PROPERTIES
        SUFFIX .elf LINKER_LANGUAGE C LINK_DEPENDS "${script}")
endfunction()

set_target_properties(${program} PROPERTIES LINK_LIBRARIES "" LINK_OPTIONS "")
target_link_options(${program} PRIVATE --crt0=semihost --oslib=semihost
    LINKER:--defsym=__flash=0,--defsym=__flash_size=4M
    LINKER:--defsym=__ram=0x20000000,--defsym=__ram_size=1M)

# The toolchain file chooses picolibc for every target, so the newlib build calls the compiler.
set(newlib_elf "${OUTPUT_ROOT}/tests/firmware/stock_newlib.elf")
add_custom_command(TARGET ${program} POST_BUILD VERBATIM
    COMMAND "${CMAKE_C_COMPILER}" -mcpu=cortex-m3 -mthumb -O2 --specs=rdimon.specs
        -Wl,--section-start=.vectors=0 "${source}" -o "${newlib_elf}")

target_link_options(${program} PRIVATE LINKER:--defsym=CODE_BASE=0x08000000)

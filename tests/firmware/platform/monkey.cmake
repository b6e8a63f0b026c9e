# Away from address 0, where a master with a small or unset pointer would overwrite the program.
target_link_options(${program} PRIVATE LINKER:--defsym=CODE_BASE=0x08000000)

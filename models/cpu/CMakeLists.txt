set(translator translator/unavailable.cpp)

cryptovp_library(models_cpu
    SOURCES code_cache.cpp core.cpp cpu.cpp cycles.cpp machine.cpp memory.cpp registers.cpp
        decoder/decode.cpp decoder/narrow.cpp decoder/wide.cpp decoder/wide_memory.cpp
        decoder/wide_registers.cpp interpreter/handlers.cpp interpreter/interpreter.cpp
        system/control_space.cpp system/exceptions.cpp system/faults.cpp system/nvic.cpp
        system/priorities.cpp ${translator}
    LINKS models_core
    PRIVATE_LINKS asmjit::asmjit fmt::fmt)

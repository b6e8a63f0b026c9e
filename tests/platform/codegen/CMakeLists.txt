cryptovp_test(test_codegen
    SOURCES compiler_test.cpp directory_test.cpp scheduler_test.cpp
    LINKS platform_codegen_hydra)
cryptovp_expose_folder(test_codegen PRIVATE firmware/drivers)

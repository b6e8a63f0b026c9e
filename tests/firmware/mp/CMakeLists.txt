set(library "${PROJECT_SOURCE_DIR}/firmware/lib/mp")
cryptovp_test(test_mp SOURCES mp_test.cpp "${library}/modular.c" "${library}/mp.c"
    LINKS PkgConfig::gmp)
cryptovp_expose_folder(test_mp PRIVATE firmware/lib/mp)

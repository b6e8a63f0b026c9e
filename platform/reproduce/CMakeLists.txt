cryptovp_library(platform_reproduce
    SOURCES laboratory.cpp publication.cpp reproduce.cpp
    LINKS platform_explore
    PRIVATE_LINKS fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

set(published "${PROJECT_BINARY_DIR}/share/cryptovp/published")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/cryptovp")
if(NOT IS_SYMLINK "${published}")
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/published" "${published}" SYMBOLIC)
endif()
install(DIRECTORY published DESTINATION share/cryptovp)

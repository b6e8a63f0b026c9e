# Writes OUTPUT: a C++ function FUNCTION that returns each of FILES by its path below ROOT.

set(cases "")
foreach(file IN LISTS FILES)
    file(RELATIVE_PATH path "${ROOT}" "${file}")
    file(SIZE "${file}" size)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND cases "    if (path == \"${path}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <string_view>
namespace cryptovp {
std::string_view ${FUNCTION}([[maybe_unused]] std::string_view path) {
${cases}    return {};
}
}
")

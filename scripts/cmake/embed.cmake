# Writes OUTPUT, a C++ source that holds FILES (paths relative to ROOT) as string literals,
# and the build's own model.json.
set(source "#include \"base/embedded.hpp\"\n\n")
string(APPEND source
  "const std::map<std::string_view, std::string_view>& ocean::get_embedded_files() {\n"
  "    static const std::map<std::string_view, std::string_view> files{\n")
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" text)
  string(APPEND source "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(READ model.json text)
string(APPEND source "{\"model.json\", R\"embedded(${text})embedded\"},\n")
string(APPEND source "    };\n    return files;\n}\n")
file(WRITE "${OUTPUT}" "${source}")

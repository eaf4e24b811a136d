# Writes OUTPUT, a C++ file that defines page_files() from the list FILES.
set(entries "")
foreach(path ${FILES})
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"web/page.hpp\"

std::span<const precept::cli::PageFile> precept::cli::page_files() {
    static constexpr PageFile files[] = {
${entries}    };
    return files;
}
")

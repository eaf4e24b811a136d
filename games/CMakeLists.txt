# Builds every game in this folder into the library, so that adding one takes only its file. NAME.pddl is embedded as
# text, and NAME.hpp must define precept::games::NAME::game.
file(GLOB files CONFIGURE_DEPENDS *.hpp *.pddl)
set(includes "")
set(entries "")
foreach(file ${files})
  cmake_path(GET file STEM name)
  if(file MATCHES "\\.hpp$")
    string(APPEND includes "#include <precept/games/${name}.hpp>\n")
    string(APPEND entries "        {\"${name}\", &games::${name}::game},\n")
  else()
    file(READ ${file} text)
    string(APPEND entries "        {\"${name}\", nullptr, R\"rules_file(${text})rules_file\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endif()
endforeach()

set(library_entries "")
foreach(file ${precept_libraries})
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND library_entries "        {\"${name}\", nullptr, R\"rules_file(${text})rules_file\"},\n")
endforeach()

configure_file(${PROJECT_SOURCE_DIR}/cmake/catalogue.cpp.in catalogue.cpp @ONLY)
target_sources(precept_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp TARGET_DIRECTORY precept_library
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

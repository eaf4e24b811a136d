find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME docs_checker COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check_docs_test.py)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  cmake_path(GET page STEM name)
  add_test(NAME docs_${name}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_docs.py --build ${PROJECT_BINARY_DIR} ${page})
endforeach()

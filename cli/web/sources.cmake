# cpp-httplib installs a CMake package, but Debian 12 builds it with only a pkg-config file.
find_package(httplib CONFIG QUIET)
if(httplib_FOUND)
  target_link_libraries(precept_cli PRIVATE httplib::httplib)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(precept_cli PRIVATE PkgConfig::httplib)
endif()

# The page goes into the program as it is written: there is nothing to bundle.
file(GLOB page_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
set(page_source ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
add_custom_command(
  OUTPUT ${page_source}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=${page_source} -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
  DEPENDS ${page_files} ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
  COMMENT "Embedding the page"
  VERBATIM)
target_sources(precept_cli PRIVATE ${page_source})

# Only this file sees httplib's header, and the socket and OpenSSL macros that come with it.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/server.cpp ${page_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

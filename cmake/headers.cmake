# Headers are included as <precept/...>, from the source tree as from an installed one. This gathers them under one
# folder of the build, as links: those of include/precept, and those of the three folders of code.
file(GLOB_RECURSE entry_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include/precept include/precept/*.hpp)
# Highway includes a source file by its path, so those are linked too.
file(GLOB_RECURSE code CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} rules/*.hpp engine/*.hpp engine/*.cpp games/*.hpp)

function(precept_link_files from)
  foreach(file ${ARGN})
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/precept/${folder})
    file(CREATE_LINK ${from}/${file} ${PROJECT_BINARY_DIR}/include/precept/${file} SYMBOLIC)
  endforeach()
endfunction()

file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/include/precept)
precept_link_files(${PROJECT_SOURCE_DIR}/include/precept ${entry_headers})
precept_link_files(${PROJECT_SOURCE_DIR} ${code})

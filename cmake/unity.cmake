# Compiles each folder of a target as one file, so that the headers its files share are read once. Names in anonymous
# namespaces must therefore be unique within a folder. A file with flags of its own is still compiled alone.
#
# The folders named after COLD hold no inner loop, so a release build spends less time optimising them.
function(precept_unite_folders target)
  if(NOT PRECEPT_UNITY)
    return()
  endif()
  cmake_parse_arguments(folders "" "" COLD ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  get_target_property(output ${target} BINARY_DIR)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  foreach(group ${folders_COLD})
    set_source_files_properties(${output}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
      TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

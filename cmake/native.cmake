# Without this, Ninja would not match the paths in a DEPFILE to its own in a project that asks for an old CMake.
cmake_policy(SET CMP0116 NEW)

# precept_native(TARGET TYPE name INCLUDE file.hpp  (GAME bundled-name-or-path | DECLARATION c++-name HEADER file)
#                [SET name=value...])
#
# Generates the header `file.hpp`, which TARGET can include, and which defines `name` as the precept::NativePosition of
# a game. It is generated again when the rules change, or a file that they extend.
function(precept_native target)
  cmake_parse_arguments(PARSE_ARGV 1 native "" "TYPE;INCLUDE;GAME;DECLARATION;HEADER" "SET")
  if(native_UNPARSED_ARGUMENTS OR NOT native_TYPE OR NOT native_INCLUDE
     OR NOT (native_GAME OR (native_DECLARATION AND native_HEADER)))
    message(FATAL_ERROR "precept_native needs TYPE, INCLUDE, and either GAME or both DECLARATION and HEADER")
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_native)

  # Only a game declared in a header needs a generator of its own.
  set(generator ${target}_generator)
  set(include_line "")
  set(game "precept::Game::open(arguments[0], settings)")
  set(rules_file)
  set(bases)
  if(native_DECLARATION)
    string(MAKE_C_IDENTIFIER ${target}_${native_TYPE}_generator generator)
    set(include_line "#include <${native_HEADER}>")
    set(game "precept::Game(${native_DECLARATION}, settings)")
    set(native_GAME declared)
  elseif(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${native_GAME} OR IS_ABSOLUTE ${native_GAME})
    cmake_path(ABSOLUTE_PATH native_GAME)
    set(rules_file ${native_GAME})
    # Only here, since Ninja takes a list with no files in it to be always out of date.
    set(bases DEPFILE ${folder}/${native_INCLUDE}.d)
  endif()
  if(NOT TARGET ${generator})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/native_generator.cpp.in ${folder}/${generator}.cpp @ONLY)
    add_executable(${generator} EXCLUDE_FROM_ALL ${folder}/${generator}.cpp)
    target_include_directories(${generator} PRIVATE
      ${CMAKE_CURRENT_SOURCE_DIR} $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_options(${generator} PRIVATE -O0)
    target_link_libraries(${generator} PRIVATE precept::precept)
  endif()

  add_custom_command(OUTPUT ${folder}/${native_INCLUDE}
    COMMAND ${generator} ${native_GAME} ${native_TYPE} ${folder}/${native_INCLUDE} ${native_SET}
    DEPENDS ${generator} ${rules_file}
    ${bases}
    COMMENT "Generating ${native_INCLUDE}"
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${native_INCLUDE})
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

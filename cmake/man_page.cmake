# Run while installing, with `program`, `build_folder` and `man_folder` set. The program writes its own man page. That
# is left until now so that building never runs it, which a build for another machine could not do.
execute_process(COMMAND ${program} --man-page OUTPUT_VARIABLE page RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(WARNING "The man page is left out, because the program does not run here. `precept --man-page` prints it.")
  return()
endif()

cmake_path(ABSOLUTE_PATH man_folder BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
file(WRITE ${build_folder}/precept.1 "${page}")
file(INSTALL ${build_folder}/precept.1 DESTINATION ${man_folder}/man1
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
# After `sudo`, the file would stand in the way of the next installation without it.
file(REMOVE ${build_folder}/precept.1)

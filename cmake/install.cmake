include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The engine's headers that those in include/precept lead to. tests/install compiles each one as installed, and so
# notices when one is missing here.
set(engine_headers
  engine/compiler/bitboard/protocol.hpp
  engine/compiler/circuit/gate.hpp
  engine/compiler/machine/backend.hpp
  engine/mirror/batch/actions.hpp
  engine/mirror/batch/batch.hpp
  engine/mirror/formats/positions.hpp
  engine/mirror/inspection/evaluate.hpp
  engine/mirror/inspection/export.hpp
  engine/mirror/inspection/lint.hpp
  engine/mirror/known/belief.hpp
  engine/mirror/known/inference.hpp
  engine/mirror/known/known.hpp
  engine/mirror/known/reasoner.hpp
  engine/mirror/known/view_of.hpp
  engine/mirror/native/generate.hpp
  engine/mirror/native/moves.hpp
  engine/mirror/native/native.hpp
  engine/mirror/native/reading.hpp
  engine/mirror/native/walking.hpp
  engine/mirror/pointing/pointing.hpp
  engine/mirror/values/game.hpp
  engine/mirror/values/match.hpp
  engine/mirror/values/position.hpp
  engine/mirror/values/refusal.hpp
  engine/mirror/values/view.hpp
  engine/mirror/values/witness.hpp
  engine/planner/plan.hpp
  engine/planner/task.hpp
  engine/planner/validate.hpp
  engine/search/balance/series.hpp
  engine/search/balance/study.hpp
  engine/search/chance/expectation.hpp
  engine/search/checkpoint/checkpoint.hpp
  engine/search/cluster/cluster.hpp
  engine/search/players/players.hpp
  engine/search/proofs/prove.hpp
  engine/search/secrets/equilibrium.hpp
  engine/search/secrets/strategy.hpp
  engine/search/solver/margin.hpp
  engine/search/solver/solve.hpp
  engine/search/states/states.hpp
  engine/search/symmetry/symmetry.hpp
  engine/search/trees/graph.hpp
  engine/search/trees/totals.hpp
  engine/search/trees/tree.hpp
  engine/search/trees/write.hpp
  engine/search/walks/perft.hpp
  engine/search/walks/playouts.hpp
  engine/support/limits.hpp)

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/precept)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/precept)

install(DIRECTORY rules games DESTINATION ${header_folder} FILES_MATCHING PATTERN *.hpp)
install(FILES include/precept/declare.hpp include/precept/extend.hpp include/precept/sets.hpp include/precept/version.hpp
  DESTINATION ${header_folder})
set_target_properties(precept_rules PROPERTIES EXPORT_NAME rules)
install(TARGETS precept_rules EXPORT precept-rules INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT precept-rules NAMESPACE precept:: DESTINATION ${package_folder})

if(PRECEPT_ENGINE)
  install(DIRECTORY include/precept/ DESTINATION ${header_folder})
  foreach(header ${engine_headers})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${header_folder}/${folder})
  endforeach()
  set_target_properties(precept_library PROPERTIES EXPORT_NAME precept)
  install(TARGETS precept_library EXPORT precept-engine)
  install(EXPORT precept-engine NAMESPACE precept:: DESTINATION ${package_folder})
  install(FILES cmake/native.cmake cmake/native_generator.cpp.in DESTINATION ${package_folder})
endif()

if(PRECEPT_PROGRAM)
  # The program has its games built in. These copies are for reading, and for starting a new game from.
  install(TARGETS precept)
  install(DIRECTORY games DESTINATION ${CMAKE_INSTALL_DATADIR}/precept FILES_MATCHING PATTERN *.pddl)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

  install(CODE "
    set(program [[${CMAKE_CROSSCOMPILING_EMULATOR}]] [[$<TARGET_FILE:precept>]])
    set(build_folder [[${PROJECT_BINARY_DIR}]])
    set(man_folder [[${CMAKE_INSTALL_MANDIR}]])
    include([[${PROJECT_SOURCE_DIR}/cmake/man_page.cmake]])")
  install(FILES cli/shells/precept.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME precept)
  install(FILES cli/shells/precept.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  # Debian's zsh looks in the first under /usr/local, and in the second under /usr.
  install(FILES cli/shells/_precept DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES cli/shells/_precept DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()

configure_file(cmake/precept-config.cmake.in precept-config.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/precept-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/precept-config.cmake ${PROJECT_BINARY_DIR}/precept-config-version.cmake
  DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Precept project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Only those who build against the library need these.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libboost-dev | libboost1.81-dev, libfmt-dev, libhwy-dev")
  include(CPack)
endif()

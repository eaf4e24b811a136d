find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
target_link_libraries(precept_cli PRIVATE PkgConfig::libedit)

# Highway includes the interpreter once for each instruction set, which a unity file cannot allow. SSSE3 adds nothing
# that it uses.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/interpreter.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS HWY_DISABLED_TARGETS=HWY_SSSE3)

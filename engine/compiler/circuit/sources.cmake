# Highway includes these files once for each instruction set, which a unity file cannot allow. SSSE3 adds nothing that
# they use.
set_source_files_properties(compiler/circuit/interpreter.cpp compiler/machine/lanes.cpp mirror/batch/spreading.cpp
  PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS HWY_DISABLED_TARGETS=HWY_SSSE3)

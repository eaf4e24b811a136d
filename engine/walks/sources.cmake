# Debian's oneTBB is not built for ThreadSanitizer, which would see its inline half hand tasks over without the
# synchronisation in its compiled half. So the one file that includes it is left uninstrumented too, and Crew orders
# the fork and the join with atomics of its own.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/fork_join.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -fno-sanitize=thread)

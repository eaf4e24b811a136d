# MPI's flags go on one file, so that turning it on or off recompiles nothing else.
set(mpi_source ${CMAKE_CURRENT_LIST_DIR}/mpi.cpp)
set_source_files_properties(${mpi_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(PRECEPT_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  list(TRANSFORM MPI_CXX_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE mpi_includes)
  set_source_files_properties(${mpi_source} PROPERTIES
    COMPILE_DEFINITIONS "PRECEPT_MPI;${MPI_CXX_COMPILE_DEFINITIONS}"
    COMPILE_OPTIONS "${mpi_includes}")
  target_link_libraries(precept_library PRIVATE ${MPI_CXX_LIBRARIES})
endif()

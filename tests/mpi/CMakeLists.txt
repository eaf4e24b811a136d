if(PRECEPT_MPI)
  find_program(MPIRUN mpirun REQUIRED)
  find_package(Python3 REQUIRED)
  add_test(NAME mpi COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/ranks_test.py)

  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_executable(thread_level thread_level.cpp)
  target_link_libraries(thread_level PRIVATE precept::precept MPI::MPI_CXX)
  set_tests_properties(mpi PROPERTIES TIMEOUT 300 ENVIRONMENT
    "MPIRUN=${MPIRUN};PRECEPT=$<TARGET_FILE:precept>;THREAD_LEVEL=$<TARGET_FILE:thread_level>")
endif()

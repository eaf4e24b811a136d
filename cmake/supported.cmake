# Stops at once where Precept is known not to build, and says so where it has never been tried.
if(MSVC OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "Precept needs g++ or Clang, with their usual command line. This is ${CMAKE_CXX_COMPILER_ID}.")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "Precept needs g++ 12 or later. This is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "AppleClang"
   OR (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19))
  message(WARNING "Precept is tested with Clang 19 and later, and not with "
                  "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

if(PRECEPT_ENGINE)
  set(headers_alone "With -DPRECEPT_ENGINE=OFF you get the compile-time layer, which is only headers.")
  if(NOT UNIX)
    message(FATAL_ERROR "Precept's library needs a POSIX system, which ${CMAKE_SYSTEM_NAME} is not. ${headers_alone}")
  endif()
  if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR CMAKE_CXX_BYTE_ORDER STREQUAL "BIG_ENDIAN")
    message(FATAL_ERROR "Precept's library needs a 64-bit, little-endian processor. ${headers_alone}")
  endif()
  if(NOT LINUX)
    message(WARNING "Precept is tested only on Linux. On ${CMAKE_SYSTEM_NAME} it uses its fallback for POSIX, and an "
                    "interpreter in place of generated machine code.")
  endif()
endif()

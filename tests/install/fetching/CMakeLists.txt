cmake_minimum_required(VERSION 3.25)
project(fetching LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(precept GIT_REPOSITORY ${PRECEPT_URL} GIT_TAG ${PRECEPT_COMMIT})
FetchContent_MakeAvailable(precept)

add_executable(domineering main.cpp)
target_link_libraries(domineering PRIVATE precept::precept)

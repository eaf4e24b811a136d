cmake_minimum_required(VERSION 3.25)
project(domineering LANGUAGES CXX)

find_package(precept 1.0 REQUIRED)

add_executable(domineering main.cpp checked.cpp)
target_link_libraries(domineering PRIVATE precept::precept)

cmake_minimum_required(VERSION 3.25)
project(headers_only LANGUAGES CXX)

find_package(precept 1.0 REQUIRED COMPONENTS rules)

add_executable(opening main.cpp)
target_link_libraries(opening PRIVATE precept::rules)

include(${PROJECT_SOURCE_DIR}/cmake/native.cmake)

precept_add_tests(batch)

# The library is position-independent, so all of it can go into a shared object.
add_library(shared_object SHARED shared_object.cpp)
target_link_libraries(shared_object PRIVATE precept::precept)

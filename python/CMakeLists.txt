find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(precept_python NO_EXTRAS ${sources})
target_link_libraries(precept_python PRIVATE precept::precept)
precept_unite_folders(precept_python COLD binding)

# The folder `python` of the build is the whole package, for PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/precept)
set_target_properties(precept_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS precept/*.py precept/*.pyi precept/py.typed)
foreach(module ${modules})
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

install(TARGETS precept_python DESTINATION precept COMPONENT python EXCLUDE_FROM_ALL)

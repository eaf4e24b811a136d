find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_library(precept_library STATIC)
add_library(precept::precept ALIAS precept_library)
set_target_properties(precept_library PROPERTIES OUTPUT_NAME precept POSITION_INDEPENDENT_CODE ON)
# Without this, position-independent code may not inline any function that a shared object could export.
target_compile_options(precept_library PRIVATE -fno-semantic-interposition)
# A program keeps only the functions that it can reach. Otherwise it would get whole folders, since each is one object file.
target_compile_options(precept_library PRIVATE -ffunction-sections -fdata-sections)
target_link_options(precept_library INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)
target_link_libraries(precept_library
  PUBLIC precept_rules
  PRIVATE fmt::fmt hwy::hwy Iconv::Iconv Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(precept_library PRIVATE ${sources})

# A folder that needs flags or libraries of its own says so in its sources.cmake.
file(GLOB_RECURSE additions CONFIGURE_DEPENDS sources.cmake)
foreach(addition ${additions})
  include(${addition})
endforeach()
precept_unite_folders(precept_library COLD
  balance bitboard cluster formats inspection known native planner players pointing validate values)

precept_add_tests(bitboard)
find_package(hwy REQUIRED)
target_link_libraries(test_bitboard PRIVATE hwy::hwy)
target_compile_definitions(test_bitboard PRIVATE HWY_DISABLED_TARGETS=HWY_SSSE3)

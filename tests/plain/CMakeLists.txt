precept_add_tests(plain)

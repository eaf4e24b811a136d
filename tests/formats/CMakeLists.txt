precept_add_tests(formats)

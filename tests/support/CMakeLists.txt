precept_add_tests(support THREADED)

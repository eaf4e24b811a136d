precept_add_tests(solver THREADED)

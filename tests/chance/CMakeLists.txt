precept_add_tests(chance THREADED)

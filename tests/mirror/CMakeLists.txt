precept_add_tests(mirror THREADED)

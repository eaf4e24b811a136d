precept_add_tests(players THREADED)

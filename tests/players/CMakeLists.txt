precept_add_tests(players)

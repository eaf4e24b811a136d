#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/reader.hpp>

#include "helpers.hpp"

namespace language_tests {
namespace {

std::string reread(const std::string& text) { return detail::print_form(detail::read_syntax(text, "test.pddl"), 0); }

std::string reading_error(const std::string& text) {
    return input_error_of([&] { reread(text); });
}

TEST_CASE("words lose their case, and strings keep theirs") {
    CHECK(reread("(Foo \"Bar\" :KEY)") == "((foo \"Bar\" :key))");
}

TEST_CASE("a question mark, a bracket or a quote starts a new item") {
    CHECK(reread("(aircraft?a?b)(x\"y\")") == "((aircraft ?a ?b) (x \"y\"))");
}

TEST_CASE("only a lone hyphen is a word of its own") { CHECK(reread("(a- b--c - d)") == "((a- b--c - d))"); }

TEST_CASE("comments may hold anything") { CHECK(reread("; ) \" \xff\x01\n(a ; (\r b)") == "((a b))"); }

TEST_CASE("any white space and line end will do") {
    CHECK(reread("\xEF\xBB\xBF(a\r\n\tb\fc\xC2\xA0"
                 "d\re)") == "((a b c d e))");
}

TEST_CASE("quotes and backslashes in strings survive printing") {
    CHECK(reread(R"(("a\"b\\" ";("))") == R"((("a\"b\\" ";(")))");
}

TEST_CASE("a place counts lines however they end, and columns in characters") {
    for (const std::string end : {"\n", "\r\n", "\r"})
        CHECK(reading_error("; one" + end + "\t(\"♚\" \"two\r\n") ==
              "test.pddl:2:7: this string has no closing '\"' on its line\n"
              "  2 |  (\"♚\" \"two\n"
              "    |       ^");
}

TEST_CASE("a missing bracket is traced to its section") {
    CHECK_SAYS(reading_error("(define (game g)\n (:action a :effect (and (p))\n (:action b))"),
               "test.pddl:2:2: this '(' is not closed before the next section starts");
    CHECK_SAYS(reading_error("(define (game g)\n (:action a)"), "test.pddl:1:1: this '(' is never closed");
}

TEST_CASE("an extra bracket is traced to where the definition ended") {
    CHECK_SAYS(reading_error("(define (game g)\n (:action a))\n (:action b))"),
               "test.pddl:2:13: this ')' ends the definition early");
    CHECK_SAYS(reading_error("(define (game g)))"), "test.pddl:1:18: this ')' closes nothing");
}

TEST_CASE("characters that a terminal would act on are refused, and not echoed") {
    const std::string message = reading_error("(a\x1b[31m)");
    CHECK_SAYS(message, "unexpected character \\x1b");
    CHECK(message.find('\x1b') == std::string::npos);
    CHECK_SAYS(reading_error("(“x”)"), "curly quotation mark");
}

TEST_CASE("the reader's limits are exact, and a long line is cut short in the message") {
    const auto nested = [](int depth) { return repeated("(", depth) + repeated(")", depth); };
    CHECK(reading_error(nested(detail::max_nesting)).empty());
    CHECK_SAYS(reading_error(nested(detail::max_nesting + 1)), "nested too deeply");
    CHECK(reading_error(std::string(1'000'000, '(')).size() < 500);
    CHECK(reading_error(std::string(detail::max_word_bytes, 'a')).empty());
    CHECK_SAYS(reading_error(std::string(detail::max_word_bytes + 1, 'a')), "too long");
    CHECK_SAYS(reading_error(repeated("a ", detail::max_game_forms)), "too many words and lists");
    CHECK_SAYS(reading_error(std::string(detail::max_rules_bytes + 1, ' ')), "too large");
}

}  // namespace
}  // namespace language_tests

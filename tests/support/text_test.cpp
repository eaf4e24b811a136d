#include <doctest/doctest.h>

#include <precept/engine/support/text.hpp>

TEST_CASE("emoji and East Asian letters take two columns, and other signs one") {
    using precept::detail::columns_of;
    for (const std::string_view wide : {"❌", "⭕", "⭐", "⚫", "🃏", "🐸", "🪙", "王"}) {
        CAPTURE(wide);
        CHECK(columns_of(wide) == 2);
    }
    for (const std::string_view narrow : {"x", "é", "e\u0301", "♞", "●", "✕", "🂡"}) {
        CAPTURE(narrow);
        CHECK(columns_of(narrow) == 1);
    }
}

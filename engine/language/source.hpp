#pragma once

#include <string_view>

namespace precept::detail {

/// A file of rules in UTF-8. Form::source counts in a list of these.
struct Source {
    std::string_view name;  // as messages should give it
    std::string_view text;
};

}  // namespace precept::detail

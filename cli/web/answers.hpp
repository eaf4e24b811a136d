// The answer to each of the page's questions, in the shapes that page/api.js declares.
#pragma once

#include "web/request.hpp"

#include <precept/engine/io/files/json.hpp>

namespace precept::cli::answers {

using detail::Json;

// In playing.cpp.
Json view(Request& request);
Json check(Request& request);
Json point(Request& request);
Json begin(Request& request);
Json choose(Request& request);
Json seal(Request& request);
Json save(Request& request);
Json load(Request& request);

// In exploring.cpp.
Json branches(Request& request);
Json children(Request& request);
Json values(Request& request);

// In designing.cpp.
Json mend(Request& request);
Json edit(Request& request);
Json evaluate(Request& request);
Json lint(Request& request);

}  // namespace precept::cli::answers

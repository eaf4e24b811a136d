#pragma once

#include "web/computers.hpp"
#include "web/shelf.hpp"

#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace precept::cli {

inline constexpr std::size_t largest_question = 1 << 20;
inline constexpr std::size_t most_questions_at_once = 8;  // a browser keeps up to six connections

struct ServeOptions {
    std::optional<Match> opening = {};       ///< what the page shows first; its game is offered beside the bundled ones
    Limits thinking = {};                    ///< for each move of the computer's, and each node that is solved
    bool unchecked = false;                  ///< accept positions that fail a `valid` condition
    std::optional<std::uint64_t> seed = {};  ///< with one, the same moves meet the same dice and random choices
};

/// An HTTP status and a JSON object.
struct Reply {
    int status = 200;
    std::string body;

    static Reply error(int status, std::string_view message);
};

/// Answers the page's questions, which page/api.js lists. Each carries a whole line of play, so no answer depends
/// on an earlier one. Threads may share this.
class WebApi {
public:
    explicit WebApi(const ServeOptions& options);

    /// Also looks whether the rules in a served file have changed.
    Reply list_games();
    Reply answer(std::string_view question, std::string_view body);

private:
    ServeOptions options_;
    Shelf shelf_;
    Computers computers_;
};

}  // namespace precept::cli

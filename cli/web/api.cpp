#include "web/api.hpp"

#include "web/answers.hpp"
#include "web/views.hpp"

#include <precept/engine/support/budget.hpp>

#include <algorithm>

namespace precept::cli {
namespace {

constexpr const char* standard_opening = "tictactoe";
constexpr std::size_t most_memory_a_question = std::size_t{512} << 20;

constexpr std::pair<std::string_view, Json (*)(Request&)> known_questions[] = {
    {"view", answers::view},         {"check", answers::check},       {"point", answers::point},
    {"begin", answers::begin},       {"choose", answers::choose},     {"seal", answers::seal},
    {"save", answers::save},         {"load", answers::load},         {"branches", answers::branches},
    {"children", answers::children}, {"values", answers::values},     {"mend", answers::mend},
    {"edit", answers::edit},         {"evaluate", answers::evaluate}, {"lint", answers::lint}};

}  // namespace

Reply Reply::error(int status, std::string_view message) {
    return {status, Json::object({{"error", message}}).compact()};
}

WebApi::WebApi(const ServeOptions& options)
    : options_(options), shelf_(options.opening ? std::optional(options.opening->game()) : std::nullopt) {
    if (options_.thinking.memory == 0) {
        // One job's default is half of what is available, and all the questions together must fit in the whole.
        const std::size_t share = detail::with_defaults({}).memory / (most_questions_at_once / 2);
        options_.thinking.memory = std::min(most_memory_a_question, share);
    }
    if (!options_.thinking.time) options_.thinking.time = std::chrono::seconds(1);
}

Reply WebApi::list_games() {
    const Match opening = options_.opening ? *options_.opening : Match(shelf_.open(standard_opening, {}));
    Json listed =
        Json::object({{"games", shelf_.names()}, {"opening", line_view(shelf_, opening)}, {"watched", Json()}});
    if (const std::optional<Shelf::Watched> file = shelf_.refresh())
        listed.set("watched", Json::object({{"game", file->game},
                                            {"file", file->file},
                                            {"version", file->version},
                                            {"mistakes", file->mistakes}}));
    return {.body = listed.compact()};
}

Reply WebApi::answer(std::string_view question, std::string_view body) {
    try {
        for (const auto& [name, answer] : known_questions) {
            if (name != question) continue;
            Request request(body, shelf_, computers_, options_);
            return {.body = answer(request).compact()};
        }
        return Reply::error(404, "there is no such question");
    } catch (const InputError& error) {
        return Reply::error(400, error.what());
    } catch (const Refused& error) {
        return Reply::error(400, error.what());
    } catch (const std::exception& error) {
        return Reply::error(500, error.what());
    }
}

}  // namespace precept::cli

#include "frame/command.hpp"
#include "frame/console.hpp"
#include "frame/start.hpp"
#include "frame/watchdog.hpp"

#include <precept/engine/support/host.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace precept::cli {
namespace {

constexpr int most_threads = 1024;
constexpr double most_seconds = 1e9;

/// Stacks, buffers and code not yet paged in, which no job counts.
constexpr std::size_t unaccounted_bytes = std::size_t{2} << 20;

[[noreturn]] void refuse_value(std::string_view name, std::string_view expected, std::string_view found) {
    throw InputError(fmt::format("{} must be {}, not {}", name, expected, detail::quote(found)));
}

/// Reads a number from the front of `text`, and removes it.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
    Number number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(stop - text.data()));
    return number;
}

template <class Number>
std::optional<Number> number_within(const Call& call, std::string_view name, Number low, Number high,
                                    std::string_view expected) {
    const auto word = call.text(name);
    if (!word) return std::nullopt;
    std::string_view rest = *word;
    const auto number = take_number<Number>(rest);
    if (!number || !rest.empty() || !(*number >= low && *number <= high)) refuse_value(name, expected, *word);
    return number;
}

std::size_t size_in_bytes(const std::string& word) {
    std::string_view rest = word;
    const double count = take_number<double>(rest).value_or(0);
    const std::string unit = detail::lowered(detail::trimmed(rest));
    double bytes = unit.empty() || unit == "b" ? count : 0;
    double scale = 1;
    for (const std::string prefix : {"k", "m", "g", "t"}) {
        scale *= 1024;
        if (unit == prefix || unit == prefix + "b" || unit == prefix + "ib") bytes = count * scale;
    }
    if (!(bytes >= 1 && bytes <= 0x1p62)) refuse_value("--memory", "a size such as 200M or 8G", word);
    return static_cast<std::size_t>(bytes);
}

}  // namespace

Call::Call(Given given) : given_(std::move(given)) {
    limits_.threads = static_cast<int>(integer("--threads", 1, most_threads).value_or(0));
    if (const auto size = text("--memory")) limits_.memory = size_in_bytes(*size);
    if (const auto time = seconds("--time")) limits_.time = std::chrono::duration<double>(*time);
    limits_.cancel = &interrupted();
    if (console::shows_progress()) limits_.progress = console::progress;
}

std::vector<std::string> Call::texts(std::string_view name) const {
    const auto found = given_.find(name);
    return found == given_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Call::text(std::string_view name) const {
    const std::vector<std::string> words = texts(name);
    if (words.size() > 1) throw InputError(fmt::format("{} is given more than once", name));
    if (words.empty()) return std::nullopt;
    return words.front();
}

std::optional<std::int64_t> Call::integer(std::string_view name, std::int64_t low, std::int64_t high) const {
    return number_within(*this, name, low, high, fmt::format("a whole number from {} to {}", low, high));
}

std::optional<std::uint64_t> Call::natural(std::string_view name) const {
    return number_within<std::uint64_t>(*this, name, 0, UINT64_MAX, "a whole number from 0 to 2^64 - 1");
}

std::optional<double> Call::seconds(std::string_view name) const {
    return number_within(*this, name, 0.0, most_seconds, "a number of seconds, such as 30 or 0.5");
}

std::optional<double> Call::accuracy(std::string_view name) const {
    return number_within(*this, name, 1e-12, 1e9, "a number from 1e-12 up, such as 0.0001");
}

int Call::player_named(std::string_view option, const std::string& name) {
    const std::vector<std::string>& players = game().players();
    const auto player = std::find(players.begin(), players.end(), detail::lowered(name));
    if (player == players.end())
        throw InputError(fmt::format("{}: {} has no player {}: {}", option, game().name(), detail::quote(name),
                                     detail::advice(name, players)));
    return static_cast<int>(player - players.begin());
}

Game::Settings Call::settings() const {
    Game::Settings settings;
    for (const std::string_view word : texts("--set")) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos) refuse_value("--set", "NAME=VALUE", word);
        const std::string name = detail::lowered(detail::trimmed(word.substr(0, equals)));
        const std::string_view digits = detail::trimmed(word.substr(equals + 1));
        const auto value = detail::integer_in(digits);
        if (!value) refuse_value("the setting " + detail::quote(name), "a whole number in its range", digits);
        settings[name] = *value;
    }
    return settings;
}

const Match& Call::match() {
    if (match_) return *match_;
    const auto name = text("GAME");
    if (!name) throw InputError("GAME is missing");
    if (name == "-" && text("--position") == "-")
        throw InputError("the rules and the position cannot both come from standard input");
    return match_.emplace(starting_match(*this, Game::open(*name, settings())));
}

Limits Call::limits() const {
    Limits left = limits_;
    if (left.time) *left.time -= std::min<std::chrono::duration<double>>(*left.time, Clock::now() - start_);
    if (left.memory > 0) left.memory -= std::min(left.memory - 1, detail::host::resident_memory() + unaccounted_bytes);
    return left;
}

void Call::print(std::string_view text) { console::write(text); }

void Call::note(std::string_view line) { console::write_error(std::string(line) + '\n'); }

Exit Call::answer(Json json, std::string_view text, Stop stop) {
    const bool complete = stop == Stop::complete;
    json.set("complete", complete);
    if (!complete) json.set("stopped", stop_name(stop));
    if (this->json())
        print(json.pretty());
    else
        print(detail::printable_lines(text) + (complete || text.empty() ? "" : "(incomplete)\n"));
    if (complete) return Exit::done;
    console::complain(stop_sentence(stop));
    return Exit::limit;
}

}  // namespace precept::cli

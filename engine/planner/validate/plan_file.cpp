#include <precept/engine/planner/validate/plan_file.hpp>
#include <precept/engine/support/files.hpp>
#include <precept/rules/model/error.hpp>
#include <precept/rules/model/table.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace precept::detail::planning {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// Splits a plan into round brackets and words. Comments, commas and whatever is in square brackets are dropped.
class PlanScanner {
public:
    PlanScanner(std::string_view text, const std::string& source) : text_(text), source_(source) { advance(); }

    /// Empty at the end of the text.
    const PlanWord& next() const { return next_; }

    PlanWord take() {
        PlanWord taken = std::move(next_);
        advance();
        return taken;
    }

private:
    bool at_one_of(std::string_view letters) const { return letters.find(text_[at_]) != std::string_view::npos; }
    bool at_no_break_space() const { return text_.substr(at_).starts_with(no_break_space); }
    bool at_comment() const { return at_one_of(";#") || text_.substr(at_).starts_with("//"); }
    PlanWord here() const { return {"", line_, static_cast<int>(at_ - line_start_) + 1}; }

    void skip_gap() {
        while (at_ < text_.size()) {
            if (at_comment()) {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (at_one_of("[")) {
                const std::size_t end = text_.find_first_not_of("0123456789.:; CDcd", at_ + 1);
                if (end == std::string_view::npos || text_[end] != ']')
                    refuse_plan(source_, here(), "expected a duration such as [1.0]; a step goes in round brackets");
                at_ = end + 1;
            } else if (at_one_of("\n")) {
                line_start_ = ++at_;
                ++line_;
            } else if (at_one_of(" \t\r\f,") || at_no_break_space()) {
                at_ += at_no_break_space() ? no_break_space.size() : 1;
            } else {
                return;
            }
        }
    }

    void advance() {
        skip_gap();
        next_ = here();
        if (at_ < text_.size() && at_one_of("()")) {
            next_.text = text_[at_++];
            return;
        }
        while (at_ < text_.size() && !at_one_of("() \t\r\f\n,;[") && !at_no_break_space())
            next_.text += lower(text_[at_++]);
    }

    std::string_view text_;
    const std::string& source_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    int line_ = 1;
    PlanWord next_;
};

/// The number that `text` starts with, which is removed from it.
std::optional<double> take_number(std::string_view& text) {
    double number = 0;
    if (text.empty() || text[0] < '0' || text[0] > '9') return std::nullopt;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.data());
    return number;
}

class PlanReader {
public:
    PlanReader(std::string_view text, const std::string& source) : scanner_(text, source), source_(source) {}

    std::vector<WrittenStep> read() {
        while (!scanner_.next().text.empty()) {
            if (next_is("("))
                read_list();
            else if (next_is(")"))
                read_closing();
            else
                read_bare();
        }
        if (outer_) refuse_plan(source_, *outer_, "this bracket is never closed");
        // Temporal planners print steps in any order, and their times decide.
        if (std::all_of(steps_.begin(), steps_.end(), [](const Timed& step) { return step.time.has_value(); }))
            std::sort(steps_.begin(), steps_.end(), [](const Timed& a, const Timed& b) {
                return std::pair(a.time, a.written) < std::pair(b.time, b.written);
            });
        std::vector<WrittenStep> steps;
        steps.reserve(steps_.size());
        for (Timed& step : steps_) steps.push_back(std::move(step.words));
        return steps;
    }

private:
    struct Timed {
        std::optional<double> time;
        std::size_t written = 0;  // how many steps precede it in the text
        WrittenStep words;
    };

    bool next_is(std::string_view text) const { return scanner_.next().text == text; }
    bool next_is_word() const { return !next_is("") && !next_is("(") && !next_is(")"); }
    void add(WrittenStep words) {
        steps_.push_back({std::exchange(time_, std::nullopt), steps_.size(), std::move(words)});
    }

    WrittenStep read_until_closed(const PlanWord& opening) {
        WrittenStep words;
        while (next_is_word()) words.push_back(scanner_.take());
        if (!next_is(")"))
            refuse_plan(source_, opening, "this bracket is not closed; a step looks like (action object ...)");
        scanner_.take();
        return words;
    }

    void read_list() {
        const PlanWord opening = scanner_.take();
        if (steps_.empty() && !outer_ && (next_is("(") || next_is(")"))) {
            outer_ = opening;
            return;
        }
        WrittenStep words = read_until_closed(opening);
        if (words.empty()) refuse_plan(source_, opening, "expected an action's name in these brackets");
        std::string_view rest = words[0].text;
        const bool is_cost = words.size() == 1 && !steps_.empty() && steps_.back().words[0].line == opening.line &&
                             take_number(rest) && rest.empty();
        if (!is_cost) add(std::move(words));
    }

    void read_closing() {
        if (!outer_) refuse_plan(source_, scanner_.next(), "this bracket closes nothing");
        outer_.reset();
        scanner_.take();
    }

    void read_bare() {
        WrittenStep words = {scanner_.take()};
        while (next_is_word() && scanner_.next().line == words[0].line) words.push_back(scanner_.take());
        const PlanWord first = words[0];
        drop_label(words);
        if (words.empty()) {
            if (next_is(")") && !outer_) scanner_.take();  // as in `3) (move a b)`
            if (next_is("") || scanner_.next().line != first.line)
                refuse_plan(source_, first, "expected a step after this label");
            return;
        }
        const PlanWord& last = words.back();
        if (next_is("(") && words.size() == 1 && scanner_.next().line == last.line &&
            scanner_.next().column == last.column + static_cast<int>(last.text.size())) {
            const WrittenStep arguments = read_until_closed(scanner_.take());
            words.insert(words.end(), arguments.begin(), arguments.end());
        }
        add(std::move(words));
    }

    /// Takes off `3`, `3.`, `3:`, `3 :` or `step 3:`, which may run into the name, or a list's dash.
    void drop_label(WrittenStep& words) {
        if (words[0].text == "-" || words[0].text == "*") {
            words.erase(words.begin());
            return;
        }
        const std::size_t first = words.size() > 1 && words[0].text == "step" ? 1 : 0;
        std::string_view rest = words[first].text;
        const std::optional<double> number = take_number(rest);
        const bool colon_apart = rest.empty() && first + 1 < words.size() && words[first + 1].text == ":";
        if (!number || !(rest.starts_with(':') || colon_apart || (rest.empty() && first == 0))) return;
        if (rest.starts_with(':') || colon_apart) time_ = number;
        const std::size_t label_size = words[first].text.size() - rest.size() + (rest.empty() ? 0 : 1);
        words[first].text.erase(0, label_size);
        words[first].column += static_cast<int>(label_size);
        words.erase(words.begin(), words.begin() + first + (words[first].text.empty() ? 1 : 0) + (colon_apart ? 1 : 0));
    }

    PlanScanner scanner_;
    const std::string& source_;
    std::vector<Timed> steps_;
    std::optional<double> time_;
    std::optional<PlanWord> outer_;  // the bracket around the whole plan
};

}  // namespace

std::vector<WrittenStep> read_plan(std::string_view text, const std::string& source) {
    return PlanReader(text, source).read();
}

void refuse_plan(const std::string& source, const PlanWord& at, std::string_view cause) {
    throw InputError(fmt::format("{}:{}:{}: {}", source, at.line, at.column, cause));
}

}  // namespace precept::detail::planning

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/planner/validate/plan_file.hpp>
#include <precept/rules/model/error.hpp>
#include <precept/rules/model/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <tuple>

namespace precept::detail::planning {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// Splits a plan into round brackets and words. Comments, commas and whatever is in square brackets are dropped,
/// unless they are part of a name.
class PlanScanner {
public:
    PlanScanner(std::string_view text, const std::string& source, const IsName& is_name)
        : text_(text), source_(source), is_name_(is_name) {
        advance();
    }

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

    /// The task's name that starts here, if it has letters that would otherwise be punctuation.
    std::string_view odd_name() const {
        const std::string_view ahead = text_.substr(at_, max_word_bytes + 1);
        const std::string_view word = ahead.substr(0, ahead.find_first_of("() \t\r\f\n;"));
        return word.find_first_of(",[#/") != std::string_view::npos && is_name_(lowered(word)) ? word : "";
    }

    void skip_gap() {
        while (at_ < text_.size() && odd_name().empty()) {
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
        if (const std::string_view name = odd_name(); !name.empty()) {
            next_.text = lowered(name);
            at_ += name.size();
            return;
        }
        while (at_ < text_.size() && !at_one_of("() \t\r\f\n,;[") && !at_no_break_space())
            next_.text += lower(text_[at_++]);
    }

    std::string_view text_;
    const std::string& source_;
    const IsName& is_name_;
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
    PlanReader(std::string_view text, const std::string& source, const IsName& is_name)
        : scanner_(text, source, is_name), source_(source) {}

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
        if (std::all_of(steps_.begin(), steps_.end(), [](const WrittenStep& step) { return step.time.has_value(); }))
            std::sort(steps_.begin(), steps_.end(), [](const WrittenStep& a, const WrittenStep& b) {
                return std::tie(a.time, a.words[0].line, a.words[0].column) <
                       std::tie(b.time, b.words[0].line, b.words[0].column);
            });
        else
            require_times_in_order();
        return std::move(steps_);
    }

private:
    using Words = std::vector<PlanWord>;

    /// Steps with no time keep their places, so the times that there are must agree with the order of the text.
    void require_times_in_order() const {
        std::optional<double> latest;
        std::optional<double> previous;
        for (const WrittenStep& step : steps_) {
            if (step.time && step.time <= latest && step.time != previous)
                refuse_plan(source_, step.words[0],
                            "this step's time is out of order, and some steps have none; give every step a time");
            latest = std::max(latest, step.time);
            previous = step.time;
        }
    }

    bool next_is(std::string_view text) const { return scanner_.next().text == text; }
    bool next_is_word() const { return !next_is("") && !next_is("(") && !next_is(")"); }

    /// `line` is where the step begins.
    void add(Words words, int line) {
        steps_.push_back({std::move(words), line == timed_line_ ? time_ : std::nullopt});
    }

    Words read_until_closed(const PlanWord& opening) {
        Words words;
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
        Words words = read_until_closed(opening);
        if (words.empty()) refuse_plan(source_, opening, "expected an action's name in these brackets");
        std::string_view rest = words[0].text;
        const bool is_cost = words.size() == 1 && !steps_.empty() && steps_.back().words[0].line == opening.line &&
                             take_number(rest) && rest.empty();
        if (!is_cost) add(std::move(words), opening.line);
    }

    void read_closing() {
        if (!outer_) refuse_plan(source_, scanner_.next(), "this bracket closes nothing");
        outer_.reset();
        scanner_.take();
    }

    void read_bare() {
        Words words = {scanner_.take()};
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
            const Words arguments = read_until_closed(scanner_.take());
            words.insert(words.end(), arguments.begin(), arguments.end());
        }
        add(std::move(words), first.line);
    }

    /// Takes off `3`, `3.`, `3:`, `3 :` or `step 3:`, which may run into the name, or a list's dash.
    void drop_label(Words& words) {
        if (words[0].text == "-" || words[0].text == "*") {
            words.erase(words.begin());
            return;
        }
        const std::size_t first = words.size() > 1 && words[0].text == "step" ? 1 : 0;
        std::string_view rest = words[first].text;
        const std::optional<double> number = take_number(rest);
        const bool colon_apart = rest.empty() && first + 1 < words.size() && words[first + 1].text == ":";
        if (!number || !(rest.starts_with(':') || colon_apart || (rest.empty() && first == 0))) return;
        time_ = rest.starts_with(':') || colon_apart ? number : std::nullopt;
        timed_line_ = words[first].line;
        const std::size_t label_size = words[first].text.size() - rest.size() + (rest.empty() ? 0 : 1);
        words[first].text.erase(0, label_size);
        words[first].column += static_cast<int>(label_size);
        words.erase(words.begin(), words.begin() + first + (words[first].text.empty() ? 1 : 0) + (colon_apart ? 1 : 0));
    }

    PlanScanner scanner_;
    const std::string& source_;
    std::vector<WrittenStep> steps_;
    std::optional<double> time_;     // in the last label
    int timed_line_ = 0;             // of that label
    std::optional<PlanWord> outer_;  // the bracket around the whole plan
};

}  // namespace

std::vector<WrittenStep> read_plan(std::string_view text, const std::string& source, const IsName& is_name) {
    return PlanReader(text, source, is_name).read();
}

void refuse_plan(const std::string& source, const PlanWord& at, std::string_view cause) {
    throw InputError(fmt::format("{}:{}:{}: {}", source, at.line, at.column, cause));
}

}  // namespace precept::detail::planning

#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/source.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace precept::detail {
namespace {

/// Lays forms out as people write them: on one line where they fit, and otherwise an item or a few to a line.
class FormPrinter {
public:
    explicit FormPrinter(const Syntax& syntax) : syntax_(syntax) {}

    void set_defaults(int define, std::span<const Choice> settings) {
        for (const int section : items(define)) {
            if (head(section) != ":settings") continue;
            for (const int setting : items(section))
                for (const Choice& choice : settings)
                    if (items(setting).size() > 1 && lowered(choice.name) == head(setting))
                        replacements_[items(setting)[1]] = std::to_string(choice.value);
        }
    }

    std::string flat(int form) const {
        if (const auto found = replacements_.find(form); found != replacements_.end()) return found->second;
        if (syntax_.forms[form].kind == Form::Kind::word) return std::string(syntax_.text(form));
        if (syntax_.forms[form].kind == Form::Kind::string) return quoted(syntax_.text(form));
        std::string text = "(";
        for (const int item : items(form)) text += (text.size() > 1 ? " " : "") + flat(item);
        return text + ')';
    }

    /// A blank line sets off each action, and each run of definitions or conditions.
    void write_definition(int define) {
        const std::vector<int> parts = items(define);
        if (parts.size() < 2) return write(define, 0);
        out_ += '(' + flat(parts[0]) + ' ' + flat(parts[1]);
        for (std::size_t i = 2; i < parts.size(); ++i) {
            if (is_action(parts[i]) || paragraph(parts[i]) != paragraph(parts[i - 1])) out_ += '\n';
            new_line(2);
            write(parts[i], 2);
        }
        out_ += ")\n";
    }

    const std::string& text() const { return out_; }
    const std::map<int, std::string>& replacements() const { return replacements_; }

private:
    static constexpr std::size_t line_width = 100;
    static constexpr std::size_t deepest_indent = 60;

    static std::string quoted(std::string_view text) {
        std::string result = "\"";
        for (const char letter : text) {
            if (letter == '"' || letter == '\\') result += '\\';
            result += letter;
        }
        return result + '"';
    }

    std::vector<int> items(int list) const {
        std::vector<int> found;
        for (int item = syntax_.forms[list].first; item >= 0; item = syntax_.forms[item].next) found.push_back(item);
        return found;
    }

    std::string_view word(int form) const {
        return form >= 0 && syntax_.forms[form].kind == Form::Kind::word ? syntax_.text(form) : "";
    }
    std::string_view head(int list) const { return word(syntax_.forms[list].first); }
    bool is_action(int form) const {
        return head(form) == ":action" || head(form) == ":step" || head(form) == ":chance";
    }

    int paragraph(int section) const {
        const std::string_view keyword = head(section);
        if (keyword == ":derived") return 1;
        if (is_action(section)) return 2;
        if (keyword == ":invariant" || keyword == ":valid") return 3;
        return keyword == ":end" || keyword == ":match" || keyword == ":goal" ? 4 : 0;
    }

    /// Whether a list's first argument introduces the rest, and so stays on the first line by itself.
    bool has_preamble(int list) const {
        for (const std::string_view keyword :
             {":derived", ":valid", ":invariant", "exists", "forall", "count", "sum", "when", "highest", "pays"})
            if (head(list) == keyword) return true;
        return is_action(list);
    }

    /// Whether a list reads best with its items run on like words.
    bool is_filled(int list) const {
        return !has_preamble(list) && head(list) != "and" && head(list) != "or" && head(list) != "imply" &&
               head(list) != "diagram" && head(list) != ":end" && head(list) != ":match";
    }

    std::size_t column() const { return out_.size() - line_start_; }
    bool fits(int form, std::size_t more) const { return column() + more + flat(form).size() <= line_width; }

    void new_line(std::size_t indent) {
        out_ += '\n';
        line_start_ = out_.size();
        out_.append(std::min(indent, deepest_indent), ' ');
    }

    /// `indent` is that of the line, or of the list, that the form starts in.
    void write(int form, std::size_t indent) {
        const std::vector<int> parts = items(form);
        if (parts.size() < 2 || (fits(form, 0) && !is_action(form) && head(form) != "diagram")) {
            out_ += flat(form);
            return;
        }
        out_ += '(';
        const std::size_t start = column();
        write(parts[0], start);
        const std::size_t inner = has_preamble(form) ? indent + 2 : head(form).empty() ? start : column() + 1;
        bool previous_broke = false;
        for (std::size_t i = 1; i < parts.size(); ++i) {
            const bool is_value = i > 1 && (word(parts[i - 1]).starts_with(':') || word(parts[i - 1]) == "-");
            if (i == 1 || is_value || word(parts[i]) == "-" ||
                (is_filled(form) && !previous_broke && fits(parts[i], 1)))
                out_ += ' ';
            else
                new_line(inner);
            const std::size_t line = line_start_;
            write(parts[i], is_value ? inner : column());
            previous_broke = line != line_start_;
        }
        out_ += ')';
    }

    const Syntax& syntax_;
    std::map<int, std::string> replacements_;  // by form
    std::string out_;
    std::size_t line_start_ = 0;
};

}  // namespace

std::string print_syntax(const Syntax& syntax, std::span<const Choice> settings) {
    std::string text;
    for (int define = syntax.forms[0].first; define >= 0; define = syntax.forms[define].next) {
        FormPrinter printer(syntax);
        printer.set_defaults(define, settings);
        printer.write_definition(define);
        text += printer.text();
    }
    return text;
}

std::string print_source(const Syntax& syntax, std::string_view text, std::span<const Choice> settings) {
    FormPrinter printer(syntax);
    printer.set_defaults(syntax.forms[0].first, settings);
    std::string edited;
    std::size_t copied = 0;
    for (const auto& [form, value] : printer.replacements()) {
        const Form& old = syntax.forms[form];
        if (old.kind != Form::Kind::word) return print_syntax(syntax, settings);  // where a list ends is not kept
        const std::size_t at = start_of_line(text, old.line) + old.column - 1;
        edited.append(text.substr(copied, at - copied)).append(value);
        copied = at + old.text.count;
    }
    edited += text.substr(copied);
    return edited.ends_with('\n') ? edited : edited + '\n';
}

std::string print_form(const Syntax& syntax, int form) { return FormPrinter(syntax).flat(form); }

}  // namespace precept::detail

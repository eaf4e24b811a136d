#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/io/language/report.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/model/error.hpp>

#include <string>
#include <vector>

namespace precept::detail {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";  // comes along when text is pasted from a page

bool is_blank_byte(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// Reads one source onto the end of a list.
class FormReader {
public:
    FormReader(Syntax& syntax, const Source& source, int source_index, int list, int max_forms)
        : syntax_(syntax),
          source_(source),
          text_(without_byte_order_mark(source.text)),
          source_index_(source_index),
          max_forms_(max_forms) {
        int last = syntax.forms[list].first;
        while (last >= 0 && syntax.forms[last].next >= 0) last = syntax.forms[last].next;
        open_.push_back({list, last});
    }

    void read() {
        if (text_.size() > max_rules_bytes)
            throw InputError(printable(source_.name) + ": too large: the limit is " +
                             std::to_string(max_rules_bytes >> 20) + " MiB");
        while (skip_blanks()) {
            switch (text_[at_]) {
                case '(':
                    open_list();
                    break;
                case ')':
                    close_list();
                    break;
                case '"':
                    read_string();
                    break;
                default:
                    read_word();
            }
        }
        if (open_.size() > 1) refuse_unclosed();
    }

private:
    struct OpenList {
        int form;
        int last;  // its last item so far, or -1
    };

    int column() const { return static_cast<int>(at_ - line_start_) + 1; }

    [[noreturn]] void refuse(const std::string& message) const {
        throw InputError(point_at(source_, line_, column(), message));
    }

    [[noreturn]] void refuse(int form, const std::string& message) const {
        throw InputError(point_at(source_, syntax_.forms[form].line, syntax_.forms[form].column, message));
    }

    /// Sections do not nest, so one that holds the start of another is the likeliest to lack its bracket.
    [[noreturn]] void refuse_unclosed() const {
        if (overrun_section_ >= 0) refuse(overrun_section_, "this '(' is not closed before the next section starts");
        refuse(open_.back().form, "this '(' is never closed");
    }

    /// Passes white space and comments. Returns whether anything is left.
    bool skip_blanks() {
        bool in_comment = false;
        for (; at_ < text_.size(); ++at_) {
            if (ends_line(text_, at_)) {
                ++line_;
                line_start_ = at_ + 1;
                in_comment = false;
            } else if (in_comment || text_[at_] == ';') {
                in_comment = true;
            } else if (text_.substr(at_).starts_with(no_break_space)) {
                ++at_;
            } else if (!is_blank_byte(text_[at_])) {
                return true;
            }
        }
        return false;
    }

    int add_form(Form::Kind kind) {
        if (syntax_.forms.size >= max_forms_)
            refuse("too many words and lists: the limit is " + std::to_string(max_forms_));
        const int form = syntax_.forms.push({.kind = kind,
                                             .text = {syntax_.letters.size, 0},
                                             .source = source_index_,
                                             .line = line_,
                                             .column = column()});
        OpenList& list = open_.back();
        (list.last < 0 ? syntax_.forms[list.form].first : syntax_.forms[list.last].next) = form;
        list.last = form;
        return form;
    }

    /// Moves one character of the text to the end of a word or string.
    void take_character(int form) {
        Form& into = syntax_.forms[form];
        const Character character = first_character(text_.substr(at_));
        const std::string_view bytes = text_.substr(at_, character.bytes);
        if (!character.valid || is_control(character.code)) refuse("unexpected character " + printable(bytes));
        into.text.count += static_cast<int>(bytes.size());
        if (into.text.count > max_word_bytes)
            refuse(form, "this is too long: the limit is " + std::to_string(max_word_bytes) + " bytes");
        for (const char byte : bytes) syntax_.letters.push(into.kind == Form::Kind::word ? lower(byte) : byte);
        at_ += bytes.size();
    }

    void open_list() {
        if (open_.size() > max_nesting)
            refuse("brackets are nested too deeply: the limit is " + std::to_string(max_nesting));
        if (open_.size() > 2 && overrun_section_ < 0 && text_.substr(at_).starts_with("(:"))
            overrun_section_ = open_[2].form;
        open_.push_back({add_form(Form::Kind::list), -1});
        ++at_;
    }

    void close_list() {
        if (open_.size() == 1 && early_close_line_ > 0)
            throw InputError(point_at(source_, early_close_line_, early_close_column_,
                                      "this ')' ends the definition early: there is a ')' too many here or before"));
        if (open_.size() == 1) refuse("this ')' closes nothing");
        open_.pop_back();
        const int line = line_;
        const int closed_at = column();
        ++at_;
        if (open_.size() > 1 || early_close_line_ > 0 || !skip_blanks() || text_[at_] == ')') return;
        early_close_line_ = line;
        early_close_column_ = closed_at;
    }

    void read_string() {
        const int form = add_form(Form::Kind::string);
        for (++at_; at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r';) {
            if (text_[at_] == '"') {
                ++at_;
                return;
            }
            if (text_.substr(at_).starts_with("\\\"") || text_.substr(at_).starts_with("\\\\")) ++at_;
            take_character(form);
        }
        refuse(form, "this string has no closing '\"' on its line");
    }

    /// A `?` always starts a new word, as in `aircraft?a`.
    bool at_end_of_word() const {
        if (at_ == text_.size()) return true;
        const char byte = text_[at_];
        return is_blank_byte(byte) || byte == '(' || byte == ')' || byte == ';' || byte == '"' || byte == '?' ||
               text_.substr(at_).starts_with(no_break_space);
    }

    void read_word() {
        if (text_.substr(at_).starts_with("“") || text_.substr(at_).starts_with("”"))
            refuse("this is a curly quotation mark; write \" instead");
        const int form = add_form(Form::Kind::word);
        do {
            take_character(form);
        } while (!at_end_of_word());
    }

    Syntax& syntax_;
    const Source& source_;
    std::string_view text_;
    int source_index_;
    int max_forms_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    int line_ = 1;
    std::vector<OpenList> open_;

    // Clues to where a bracket is missing or extra.
    int overrun_section_ = -1;
    int early_close_line_ = 0;
    int early_close_column_ = 0;
};

}  // namespace

std::string too_large_written_out() {
    return "written out, this has too many words and lists: the limit for a game is " + std::to_string(max_game_forms);
}

Syntax read_syntax(std::span<const Source> sources, int max_forms) {
    Syntax syntax;
    syntax.forms.push({});
    int index = 0;
    for (const Source& source : sources) FormReader(syntax, source, index++, 0, max_forms).read();
    return syntax;
}

Syntax read_syntax(std::string_view text, std::string_view file_name) {
    const Source source = {file_name, text};
    return read_syntax({&source, 1}, max_game_forms);
}

int read_apart(Syntax& syntax, const Source& source, int source_index, int max_forms) {
    const int list = syntax.forms.push({});
    FormReader(syntax, source, source_index, list, max_forms).read();
    return list;
}

}  // namespace precept::detail

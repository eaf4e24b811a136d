#include "terminal/lines.hpp"

#include <precept/engine/support/text.hpp>

#include <histedit.h>

#include <clocale>
#include <istream>
#include <memory>
#include <new>
#include <ostream>

namespace precept::cli {
namespace {

/// Above the longest path and any move. The rest of a line is dropped, so that one with no end needs no memory.
constexpr std::size_t longest_line = 1 << 16;

class LineEditor {
public:
    LineEditor() {
        if (!editor_ || !history_) throw std::bad_alloc();
        constexpr int remembered_lines = 200;
        HistEvent event;
        history(history_.get(), &event, H_SETSIZE, remembered_lines);
        el_set(editor_.get(), EL_HIST, history, history_.get());
        el_set(editor_.get(), EL_EDITOR, "emacs");
        el_set(editor_.get(), EL_SIGNAL, 1);  // restores the terminal on Ctrl-C and Ctrl-Z
        el_set(editor_.get(), EL_CLIENTDATA, this);
        el_set(editor_.get(), EL_PROMPT, &LineEditor::prompt_of);
        el_wset(editor_.get(), EL_ADDFN, L"erase-or-undo", L"Erase a character, or undo", &LineEditor::erase_or_undo);
        for (const char* key : {"^?", "^H"}) el_set(editor_.get(), EL_BIND, key, "erase-or-undo", nullptr);
    }

    std::optional<std::string> read(const std::string& prompt) {
        prompt_ = prompt;
        undoing_ = false;
        int length = 0;
        const char* typed = el_gets(editor_.get(), &length);
        if (undoing_) {
            std::puts("undo");
            return backspace_line;
        }
        if (typed == nullptr) return std::nullopt;
        std::string line = typed;
        if (line.ends_with('\n')) line.pop_back();
        HistEvent event;
        if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
        return line;
    }

private:
    static LineEditor& owner_of(EditLine* editor) {
        void* owner = nullptr;
        el_get(editor, EL_CLIENTDATA, &owner);
        return *static_cast<LineEditor*>(owner);
    }

    static char* prompt_of(EditLine* editor) { return owner_of(editor).prompt_.data(); }

    static unsigned char erase_or_undo(EditLine* editor, wint_t /*key*/) {
        const LineInfoW* line = el_wline(editor);
        if (line->lastchar == line->buffer) {
            owner_of(editor).undoing_ = true;
            return CC_NEWLINE;
        }
        el_wdeletestr(editor, 1);
        return CC_REFRESH;
    }

    std::unique_ptr<EditLine, decltype(&el_end)> editor_{el_init("precept", stdin, stdout, stderr), el_end};
    std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
    std::string prompt_;
    bool undoing_ = false;
};

}  // namespace

LineReader plain_lines(std::istream& in, std::ostream& out, bool echo) {
    return [&in, &out, echo, last = '\0'](const std::string& prompt) mutable -> std::optional<std::string> {
        out << prompt << std::flush;
        // The second half of a CRLF is dropped only now: looking for it earlier could wait for ever.
        if (last == '\r' && in.peek() == '\n') in.ignore();
        if (in.peek() == std::istream::traits_type::eof()) return std::nullopt;
        std::string line;
        while (in.get(last) && last != '\n' && last != '\r')
            if (line.size() < longest_line) line += last;
        if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        if (line == "\b") line = backspace_line;
        if (echo) out << (line == backspace_line ? "undo" : detail::printable(line)) << '\n';
        return line;
    };
}

LineReader edited_lines() {
    std::setlocale(LC_CTYPE, "");  // libedit reads the encoding from it
    return [editor = std::make_shared<LineEditor>()](const std::string& prompt) { return editor->read(prompt); };
}

}  // namespace precept::cli

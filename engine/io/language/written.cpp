#include <precept/engine/io/language/written.hpp>

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/io/language/probabilistic.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/io/language/report.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/extending/flatten.hpp>
#include <precept/rules/model/error.hpp>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

namespace precept::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_bases = 100;
constexpr int max_extending_sections = 10'000;

/// Where the paths in a file start from. A pipe lies in no folder, so its paths start from the current one.
fs::path folder_of(const std::string& path) {
    std::error_code ignored;
    if (path == "-" || !fs::is_regular_file(path, ignored)) return {};
    return (fs::is_symlink(path, ignored) ? fs::canonical(path, ignored) : fs::path(path)).parent_path();
}

/// The same for one file however it is reached. It starts with a slash, which no bundled name does.
std::string identity_of(const std::string& path) {
    std::error_code ignored;
    return '/' + fs::weakly_canonical(fs::absolute(path, ignored), ignored).string();
}

/// Follows `:extends` depth first, and reads each base once into the game's syntax.
class BaseFinder {
public:
    BaseFinder(Written& written, const BundledBases& bundled)
        : written_(written), forms_{written.syntax}, bundled_(bundled) {}

    /// The definitions, each after its bases.
    Table<int> find() {
        const std::string& path = written_.files.front().path;
        visit(0, path.empty() || path == "-" ? "/" : identity_of(path), 0);
        return std::move(definitions_);
    }

private:
    struct Open {
        std::string identity;
        std::string name;
    };

    [[noreturn]] void refuse(int form, const std::string& message) const {
        throw InputError(point_at(written_.syntax, written_.sources(), form, message));
    }

    /// `list` holds the forms of the file that was read last, which `mention` asked for.
    void visit(int list, const std::string& identity, int mention) {
        const int define = definition_in(list, mention);
        open_.push_back({identity, written_.files.back().name});
        for (const int section : forms_.from(extending::first_section(forms_, define))) {
            if (++sections_ > max_extending_sections)
                refuse(section, "too many sections in a game and its bases: the limit is " +
                                    std::to_string(max_extending_sections));
            if (forms_.head(section) != ":extends") continue;
            if (forms_.second(section) < 0) refuse(section, "expected a game, a library or a \"path\" to extend");
            for (const int base : forms_.from(forms_.second(section))) follow(base);
        }
        open_.pop_back();
        done_.insert(identity);
        definitions_.push(define);
    }

    int definition_in(int list, int mention) const {
        const int define = forms_.first(list);
        if (define < 0) refuse(mention, "there are no rules in " + quote(written_.files.back().name));
        const int title = forms_.second(define);
        if (forms_.head(define) != "define" || (forms_.head(title) != "game" && forms_.head(title) != "library"))
            refuse(define, "expected (define (game NAME) ...) or (define (library NAME) ...)");
        if (forms_.next(define) >= 0)
            refuse(forms_.next(define), "this is outside the (define ...): is there a ')' too many before it?");
        return define;
    }

    void follow(int base) {
        const bool is_path = forms_.is(base, Form::Kind::string);
        const std::string target = is_path ? path_in(base) : bundled_name_in(base);
        const std::string identity = is_path ? identity_of(target) : target;
        if (done_.contains(identity)) return;
        std::string cycle;
        for (const Open& file : open_)
            if (!cycle.empty() || file.identity == identity) cycle += file.name + " extends ";
        if (!cycle.empty())
            refuse(base,
                   "these files extend each other in a cycle: " + cycle + cycle.substr(0, cycle.find(" extends ")));
        if (written_.files.size() > max_bases)
            refuse(base, "too many bases: the limit is " + std::to_string(max_bases));

        const RulesFile& file = written_.files.emplace_back(is_path ? read(base, target) : bundled_.file(target));
        const int source = static_cast<int>(written_.files.size()) - 1;
        visit(read_apart(written_.syntax, {file.name, file.text}, source, max_game_forms), identity, base);
    }

    std::string bundled_name_in(int base) const {
        std::string name(forms_.word(base));
        if (name.empty()) refuse(base, "expected the name of a bundled game or library, or a \"path\"");
        if (std::count(bundled_.names.begin(), bundled_.names.end(), name) > 0) return name;
        if (name.find_first_of("/.") != std::string::npos) refuse(base, "a path goes in quotes: \"" + name + '"');
        refuse(base, "no bundled game or library is named " + quote(name) + "; " + advice(name, bundled_.names));
    }

    std::string path_in(int base) const {
        const std::string& from = written_.files[written_.syntax.forms[base].source].path;
        if (from.empty())
            refuse(base,
                   "rules that are given as text can extend only bundled games and libraries; "
                   "load them from a file to use a path");
        const fs::path path = folder_of(from) / written_.syntax.text(base);
        return path == "-" ? "./-" : path.string();
    }

    RulesFile read(int base, const std::string& path) const {
        try {
            return {source_name(path), read_text(path), path};
        } catch (const InputError& error) {
            refuse(base, error.what() + advice_on_path(base, path));
        }
    }

    /// Suggests a bundled base or a neighbouring file in place of a file that is missing.
    std::string advice_on_path(int base, const fs::path& path) const {
        std::error_code failure;
        if (fs::exists(path, failure)) return "";
        const std::string written(written_.syntax.text(base));
        if (std::count(bundled_.names.begin(), bundled_.names.end(), written) > 0)
            return "; for the bundled " + written + ", leave out the quotes";
        std::vector<std::string> neighbours;
        for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", failure), end;
             !failure && entry != end; entry.increment(failure))
            neighbours.push_back(entry->path().filename().string());
        const std::string missing = path.filename().string();
        Suggestion suggestion = {missing};
        for (const std::string& neighbour : neighbours) suggestion.consider(neighbour);
        return suggestion.best.empty() ? "" : "; did you mean " + quote(suggestion.best) + '?';
    }

    Written& written_;
    extending::Forms forms_;
    const BundledBases& bundled_;
    std::vector<Open> open_;  // each extends the next
    std::set<std::string> done_;
    Table<int> definitions_;
    int sections_ = 0;
};

/// Takes in all that the game inherits.
void inherit(Written& written, const BundledBases& bundled) {
    const Table<int> definitions = BaseFinder(written, bundled).find();
    // A mistake with no place of its own is laid to the last source, which should be the game's own file.
    std::reverse(written.files.begin(), written.files.end());
    for (Form& form : written.syntax.forms) form.source = static_cast<int>(written.files.size()) - 1 - form.source;
    const Table<Diagnostic> mistakes = flatten(written.syntax, definitions);
    throw_diagnostics(written.syntax, written.sources(), mistakes);
}

/// What is left of `room` once `form` is written out. The count stops when it is below 0.
int room_after(const extending::Forms& forms, int form, int room) {
    --room;
    for (int item = forms.first(form); item >= 0 && room >= 0; item = forms.next(item))
        room = room_after(forms, item, room);
    return room;
}

/// Edits and chance put one form in many lists, and the checker works through it in each.
void require_room(Written& written) {
    const extending::Forms forms = {written.syntax};
    int room = max_game_forms;
    for (const int section : forms.from(forms.first(forms.first(0)))) {
        room = room_after(forms, section, room);
        if (room < 0) throw InputError(point_at(written.syntax, written.sources(), section, too_large_written_out()));
    }
}

}  // namespace

std::vector<Source> Written::sources() const {
    std::vector<Source> all;
    all.reserve(files.size());
    for (const RulesFile& file : files) all.push_back({file.name, file.text});
    return all;
}

Written read_game(RulesFile file, const BundledBases& bundled) {
    Written written = {read_syntax(file.text, file.name)};
    written.files.push_back(std::move(file));
    const extending::Forms forms = {written.syntax};
    const int define = forms.first(0);
    if (forms.head(forms.second(define)) == "game" && extending::builds_on_others(forms, define))
        inherit(written, bundled);
    rewrite_probabilistic_effects(written.syntax, written.sources());
    require_room(written);
    return written;
}

}  // namespace precept::detail

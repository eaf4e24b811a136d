#include <precept/engine/io/language/load.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/io/language/report.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/check/check.hpp>
#include <precept/rules/model/error.hpp>
#include <precept/rules/pddl/task.hpp>

#include <utility>
#include <vector>

namespace precept::detail {
namespace {

Checked check_or_throw(const Syntax& syntax, std::span<const Choice> settings, std::span<const Source> sources,
                       int query = -1) {
    Checked checked = check(syntax, Table<Choice>::borrow(settings.data(), static_cast<int>(settings.size())), query);
    throw_diagnostics(syntax, sources, checked.diagnostics);
    return checked;
}

/// Refuses a planning task or a library if games are `wanted`, and a game if they are not.
void require_games(const Syntax& syntax, std::span<const Source> sources, bool wanted) {
    for (int form = syntax.forms[0].first; form >= 0; form = syntax.forms[form].next) {
        const int define = syntax.forms[form].first;
        const int title = define < 0 ? -1 : syntax.forms[define].next;
        if (title < 0 || syntax.forms[title].first < 0) continue;
        const std::string_view kind = syntax.text(syntax.forms[title].first);
        if (wanted && (kind == "domain" || kind == "problem"))
            throw InputError(point_at(syntax, sources, title,
                                      "expected a game, but this is part of a planning task; 'plan' and 'validate' "
                                      "take a domain file and then a problem file"));
        if (wanted && kind == "library")
            throw InputError(point_at(syntax, sources, title,
                                      "expected a game, but this is a library; a game uses it through (:extends ...)"));
        if (!wanted && kind == "game")
            throw InputError(
                point_at(syntax, sources, title, "expected a planning domain or problem, but this is a game"));
    }
}

void note_origins(Rules& rules, const Syntax& syntax, std::span<const Source> sources) {
    std::vector<Range> files;
    for (const Source& source : sources) {
        const std::string name = printable(source.name);
        files.push_back({rules.letters.size, static_cast<int>(name.size())});
        rules.letters << name;
    }
    const auto origin_of = [&](const Form& form) {
        return form.source < std::ssize(files) ? Origin{files[form.source], form.line} : Origin{};
    };
    for (Action& action : rules.actions) action.origin = origin_of(syntax.forms[action.form]);
    for (Clause& clause : rules.clauses) clause.origin = origin_of(syntax.forms[clause.form]);
}

/// Published tasks write `?x -block` for `?x - block`, and no name starts with a dash.
void part_dashes_from_types(Syntax& syntax) {
    for (int form = 0; form < syntax.forms.size; ++form) {
        Form type = syntax.forms[form];
        const std::string_view word = syntax.text(form);
        if (type.kind != Form::Kind::word || word.size() < 2 || word[0] != '-' || word[1] < 'a') continue;
        type.text = {type.text.first + 1, type.text.count - 1};
        ++type.column;
        const int added = syntax.forms.push(type);
        syntax.forms[form].text.count = 1;
        syntax.forms[form].next = added;
    }
}

}  // namespace

Rules check_rules(const Syntax& syntax, std::span<const Choice> settings, std::span<const Source> sources) {
    require_games(syntax, sources, true);
    Rules rules = check_or_throw(syntax, settings, sources).rules;
    note_origins(rules, syntax, sources);
    return rules;
}

Rules load_rules(std::string_view text, std::string_view file_name, std::span<const Choice> settings) {
    const Source source = {file_name, text};
    return check_rules(read_syntax(text, file_name), settings, {&source, 1});
}

Rules load_task(const Source& domain, const Source& problem) {
    const Source sources[] = {domain, problem};
    Syntax syntax = read_syntax(sources);
    require_games(syntax, sources, false);
    part_dashes_from_types(syntax);
    Checked checked = check_task(syntax);
    throw_diagnostics(syntax, sources, checked.diagnostics);
    return std::move(checked.rules);
}

Checked check_query(const Syntax& syntax, std::span<const Choice> settings, std::string_view condition) {
    // The game is known to be sound, so only the condition's text is needed for messages.
    const Source source = {"condition", condition};
    Syntax extended = syntax;
    const int list = read_apart(extended, source, 0);
    const int form = extended.forms[list].first;
    if (form < 0) throw InputError("expected a condition, such as (beside a1 ?c), but found nothing");
    if (extended.forms[form].kind == Form::Kind::list && extended.forms[form].next >= 0)
        throw InputError(point_at(extended, {&source, 1}, extended.forms[form].next,
                                  "expected one condition; join several with (and ...)"));
    return check_or_throw(extended, settings, {&source, 1}, form);
}

}  // namespace precept::detail

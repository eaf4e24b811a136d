#pragma once

#include <precept/rules/check/context.hpp>

/// Sorts the sections of a game, or of a domain and its problem, by their keywords.
namespace precept::detail::checking {

/// The forms of each kind of section, in the order written.
struct Sections {
    Table<int> format, requirements, domain, settings, players, board, types, objects, predicates, functions, derived,
        legend, timeless, init, actions, clauses, drawings, secrets, fen, metric, title, about;
    bool readable = false;  // there is a definition, in a format that this version knows
};

/// What a `(define ...)` defines. They are bits, so that a section can belong in several.
enum Unit : std::uint8_t { game = 1, domain = 2, problem = 4 };

struct SectionKind {
    std::string_view keyword;
    Table<int> Sections::* list;
    int units;
    bool once = false;
};

inline constexpr SectionKind section_kinds[] = {
    {":action", &Sections::actions, game | domain},
    {":derived", &Sections::derived, game | domain},
    {":valid", &Sections::clauses, game},
    {":end", &Sections::clauses, game},
    {":match", &Sections::clauses, game},
    {":invariant", &Sections::clauses, game},
    {":best", &Sections::clauses, game},
    {":notice", &Sections::clauses, game},
    {":score", &Sections::clauses, game},
    {":estimate", &Sections::clauses, game},
    {":sign", &Sections::clauses, game},
    {":draw", &Sections::drawings, game},
    {":title", &Sections::title, game, true},
    {":about", &Sections::about, game, true},
    {":goal", &Sections::clauses, game | problem},
    {":step", &Sections::actions, game},
    {":chance", &Sections::actions, game},
    {":secret", &Sections::secrets, game},
    {":format", &Sections::format, game, true},
    {":settings", &Sections::settings, game},
    {":players", &Sections::players, game, true},
    {":board", &Sections::board, game, true},
    {":types", &Sections::types, game | domain},
    {":constants", &Sections::objects, game | domain},
    {":predicates", &Sections::predicates, game | domain},
    {":functions", &Sections::functions, game | domain},
    {":legend", &Sections::legend, game},
    {":timeless", &Sections::timeless, game},
    {":init", &Sections::init, game | problem},
    {":fen", &Sections::fen, game, true},
    {":objects", &Sections::objects, game | problem},
    {":requirements", &Sections::requirements, game | domain | problem},
    {":domain", &Sections::domain, problem, true},
    {":metric", &Sections::metric, problem, true},
};

constexpr std::string_view unit_name(int unit) { return unit == game ? "game" : unit == domain ? "domain" : "problem"; }

/// `word` is the section's keyword, or what that was probably meant to be.
constexpr void sort_section(Context& c, int form, std::string_view word, int unit, Sections& sections) {
    for (const SectionKind& kind : section_kinds) {
        if (kind.keyword != word) continue;
        if ((kind.units & unit) == 0)
            c.fail(c.first(form), {"'", word, "' does not belong in a ", unit_name(unit)});
        else if (kind.once && !(sections.*kind.list).empty())
            c.fail(c.first(form), {"there is already a '", word, "' section"});
        else
            (sections.*kind.list).push(form);
        return;
    }
    Suggestion suggestion = {word};
    for (const SectionKind& kind : section_kinds)
        if ((kind.units & unit) != 0) suggestion.consider(kind.keyword);
    if (c.head(form).kind == Symbol::Kind::keyword || !suggestion.best.empty())
        c.unknown(c.first(form), "section", suggestion.best);
    else if (c.symbol(form).kind == Symbol::Kind::keyword)
        c.fail(form, {"'", c.text(form), "' is outside any section: is there a ')' too many before it?"});
    else
        c.expected(form, "a section, such as (:action ...)");
    if (!suggestion.best.empty() && unsupported_feature(word).empty())
        sort_section(c, form, suggestion.best, unit, sections);
}

constexpr void check_format(Context& c, int section) {
    if (!c.takes(section, 1, "(:format 1)")) return;
    const Symbol& version = c.symbol(c.second(section));
    if (version.kind != Symbol::Kind::number)
        c.expected(c.second(section), "a version number");
    else if (version.number != language_format)
        c.fail(c.second(section), {"these rules are in format ", version.number,
                                   ", and this version of Precept reads format ", language_format});
}

/// The format comes first, since a later one may have sections that this version has never heard of.
constexpr void sort_sections(Context& c, int define, int unit, Sections& sections) {
    const int mistakes = c.mistakes;
    for (int form = c.next(c.second(define)); form >= 0 && unit == game; form = c.next(form))
        if (c.is_word(c.first(form), ":format")) check_format(c, form);
    sections.readable = c.mistakes == mistakes;
    if (!sections.readable) return;
    for (int form = c.next(c.second(define)); form >= 0; form = c.next(form))
        sort_section(c, form, c.head(form).text(), unit, sections);
}

/// What `(define (KIND NAME) ...)` defines, or 0 after a mistake.
constexpr int unit_of(Context& c, int form) {
    const std::string_view word = c.head(form).text();
    if (word != "define") {
        if (c.head(form).kind == Symbol::Kind::keyword)
            c.fail(form, {"this section is outside the (define ...): is there a ')' too many before it?"});
        else if (word.empty())
            c.expected(form, "(define ...)");
        else
            c.not_among(c.first(form), "word", {"define"});
        return 0;
    }
    const int title = c.second(form);
    if (title < 0 || c.length(c.first(title)) != 2 || c.symbol(c.second(title)).size == 0) {
        c.fail(title < 0 ? form : title, {"expected (game NAME), (domain NAME) or (problem NAME) after 'define'"});
        return 0;
    }
    for (const int unit : {game, domain, problem})
        if (c.head(title).text() == unit_name(unit)) return unit;
    c.not_among(c.first(title), "word", {"game", "domain", "problem"});
    return 0;
}

/// The `(define ...)` of each unit, or 0 where there is none.
struct Definitions {
    int of[problem + 1] = {};
};

constexpr Definitions find_definitions(Context& c) {
    Definitions found;
    if (c.first(0) < 0) c.fail(0, {"there are no rules here: expected (define ...)"});
    for (int form = c.first(0); form >= 0 && !c.failed(); form = c.next(form)) {
        const int unit = unit_of(c, form);
        if (unit == 0) break;
        if (found.of[unit] != 0 || found.of[game] != 0 || (unit == game && form != c.first(0)))
            c.fail(c.second(form),
                   {"expected one game, or one domain and one problem, but here is a further ", unit_name(unit)});
        found.of[unit] = form;
    }
    return found;
}

/// The NAME in `(define (KIND NAME) ...)`.
constexpr Symbol& defined_name(Context& c, int define) { return c.symbol(c.second(c.second(define))); }

/// A task is judged by what it uses, since real files both leave requirements out and list ones that they never need.
/// A game is refused one that cannot be met.
constexpr void check_requirements(Context& c, int section) {
    constexpr std::string_view known[] = {":strips",
                                          ":typing",
                                          ":negative-preconditions",
                                          ":disjunctive-preconditions",
                                          ":equality",
                                          ":existential-preconditions",
                                          ":universal-preconditions",
                                          ":quantified-preconditions",
                                          ":conditional-effects",
                                          ":adl",
                                          ":derived-predicates",
                                          ":domain-axioms",
                                          ":probabilistic-effects",
                                          ":action-costs",
                                          ":fluents",
                                          ":numeric-fluents",
                                          ":object-fluents"};
    for (int item = c.second(section); item >= 0; item = c.next(item)) {
        Suggestion suggestion = {c.text(item)};
        for (const std::string_view requirement : known) suggestion.consider(requirement);
        if (c.symbol(item).size == 0)
            c.expected(item, "a requirement, such as :strips");
        else if (!c.dialect.is_lenient && suggestion.distance != 0)
            c.unknown(item, "requirement", suggestion.best);
    }
}

}  // namespace precept::detail::checking

#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/native/generate.hpp>
#include <precept/engine/mirror/native/statements.hpp>
#include <precept/engine/mirror/native/vocabulary.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/plain/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>

namespace precept::detail {
namespace {

class NativeWriter {
public:
    NativeWriter(const Game& game, std::string code_name)
        : game_(game), program_(rules_of(game), false), code_(std::move(code_name)) {}

    std::string write() {
        std::string listings;
        for (int stage = 0; stage < std::ssize(program_.stages); ++stage)
            listings += listing(stage, false) + listing(stage, true);
        const Rules& rules = program_.rules;
        return fmt::format(
            "struct {code} {{\n"
            "using Word = precept::detail::Word;\n"
            "static constexpr const char* rules = {rules};\n"
            "static constexpr std::array<Word, {words}> start = {{{start:#x}U}};\n"
            "static constexpr int players = {players}, stages = {stages}, carried_words = {carried};\n"
            "static constexpr std::size_t most_columns = {most_columns};\n{tables}"
            "template <int stage, bool counting> struct Listing;\n"
            "static void play([[maybe_unused]] int index, [[maybe_unused]] const Word* in, [[maybe_unused]] Word code,"
            " [[maybe_unused]] Word* out) {{\n{plays}}}\n"
            "{outcomes}"
            "}};\n\n{listings}",
            fmt::arg("code", code_), fmt::arg("rules", string_literal(export_rules(game_))),
            fmt::arg("words", rules.start.size), fmt::arg("start", fmt::join(rules.start, "U, ")),
            fmt::arg("players", rules.players), fmt::arg("stages", program_.stages.size()),
            fmt::arg("carried", program_.layout.width - program_.layout.carried), fmt::arg("plays", plays()),
            fmt::arg("outcomes", outcomes()), fmt::arg("listings", listings), fmt::arg("most_columns", most_columns_),
            fmt::arg("tables", vocabulary_members(rules) + play_members()));
    }

private:
    using Making = bitboard::Making;

    struct WrittenPlay {
        std::size_t index = 0;
        const bitboard::Stage* stage = nullptr;
        const bitboard::Play* play = nullptr;
        bool is_sure = false;
        std::string statements;
    };

    std::string listing(int stage, bool counting) {
        const bitboard::Listing listing =
            list_moves(program_, program_.stages[stage], counting ? bitboard::Listed::doubtful : bitboard::Listed::all);
        const Kernel kernel = schedule(optimise(listing.circuit));
        std::vector<std::string> columns;
        for (const bitboard::MoveColumn& column : listing.columns) {
            const WrittenPlay& play = written_play(stage, column);
            columns.push_back(fmt::format("{{{:#x}U, {}, {}}}", column.code, play.index, play.is_sure));
        }
        if (stage < program_.rules.players) most_columns_ = std::max(most_columns_, columns.size());
        return fmt::format(
            "template <> struct {}::Listing<{}, {}> {{\n{}"
            "{} static void list([[maybe_unused]] const Word* in, Word* out) {}}};\n\n",
            code_, stage, counting, array_member("precept::detail::NativeColumn", "columns", columns), inlining(kernel),
            statements(kernel));
    }

    const WrittenPlay& written_play(int stage, const bitboard::MoveColumn& column) {
        const std::tuple key(stage, column.play, column.suspect);
        if (const auto known = play_indices_.find(key); known != play_indices_.end()) return plays_[known->second];
        const bitboard::Stage& from = program_.stages[stage];
        const bitboard::Play& play = from.plays[column.play];
        const Circuit circuit =
            optimise(make_move(program_, from, play, column.suspect ? Making::tested : Making::trusted));
        const bool is_sure =
            !column.suspect && !play.may_continue() && circuit.outputs[program_.layout.trouble] == Circuit::zero;
        play_indices_[key] = plays_.size();
        plays_.push_back({plays_.size(), &from, &play, is_sure, statements(schedule(circuit), program_.layout.code)});
        return plays_.back();
    }

    /// A short function is worth a copy in each loop that calls it, whatever the compiler thinks.
    static std::string_view inlining(const Kernel& kernel) {
        constexpr std::size_t short_function = 200;
        return kernel.code.size() <= short_function ? "[[gnu::always_inline]]" : "";
    }

    std::string plays() const {
        std::string text = "switch (index) {\n";
        for (const WrittenPlay& play : plays_) text += fmt::format("case {}: {}return;\n", play.index, play.statements);
        return text + "default: __builtin_unreachable();\n}\n";
    }

    std::string play_members() const {
        std::vector<std::string> plays;
        std::vector<std::string> fields;
        for (const WrittenPlay& written : plays_) {
            plays.push_back(
                fmt::format("{{{}, {}, {}}}", written.play->action, fields.size(), written.stage->anchor_bits));
            for (const bitboard::Field& field : written.play->fields)
                fields.push_back(
                    fmt::format("{{-1, {}, {}, {}, {}}}", field.is_cell, field.shift, field.width, field.low));
        }
        return array_member("precept::detail::NativePlay", "plays", plays) +
               array_member("precept::detail::bitboard::Field", "fields", fields);
    }

    /// `judge` needs no move to be made, and `outcome_if_stuck` is for a position that is known to have none.
    std::string outcomes() const {
        const auto judge = [&](const bitboard::Stage& stage) { return judge_position(program_, stage); };
        const auto if_stuck = [&](const bitboard::Stage& stage) { return outcome_if_stuck(program_, stage); };
        return outcome_function("judge", judge) + outcome_function("outcome_if_stuck", if_stuck);
    }

    /// The function that this writes gives an outcome word. If that is not settled, the mirror must be asked.
    std::string outcome_function(std::string_view name,
                                 const std::function<Circuit(const bitboard::Stage&)>& job) const {
        using bitboard::AnswerOutput;
        std::string body;
        Kernel kernel;
        for (int player = 0; player < program_.rules.players; ++player) {
            Circuit circuit = job(program_.stages[player]);
            circuit.outputs = {circuit.bit_or(circuit.outputs[AnswerOutput::answer],
                                              circuit.any(circuit.outputs[AnswerOutput::trouble]))};
            kernel = schedule(optimise(circuit));
            const bool is_last = player + 1 == program_.rules.players;
            body += (is_last ? "" : fmt::format("if (player == {}) ", player)) + statements(kernel) +
                    (is_last ? "" : "else ");
        }
        return fmt::format(
            "{} static Word {}([[maybe_unused]] int player, [[maybe_unused]] const Word* in) {{\n"
            "Word out[1] = {{}};\n{}return out[0];\n}}\n",
            inlining(kernel), name, body);
    }

    const Game& game_;
    bitboard::Program program_;
    std::string code_;
    std::vector<WrittenPlay> plays_;
    std::map<std::tuple<int, int, bool>, std::size_t> play_indices_;  // by stage, play, and whether it is a suspect
    std::size_t most_columns_ = 0;                                    // of any player's listing
};

/// Throws Unsupported if the rules need more than the generated code can do.
void require_native(const Rules& rules) {
    if (!bitboard::Questions(rules, bitboard::Grid(rules)).all().empty())
        throw Unsupported("it asks `can` of moves that have invariants");
    if (rules.has_chance) throw Unsupported("it has chance");
    if (rules.sifts_moves()) throw Unsupported("its rules use :best, :leaves or :routes, which compare whole moves");
}

bool is_qualified_name(std::string_view name) {
    const std::size_t end = std::min(name.find("::"), name.size());
    const auto fits = [&](char letter) {
        return letter == '_' || plain::is_digit(letter) || (lower(letter) >= 'a' && lower(letter) <= 'z');
    };
    if (end == 0 || plain::is_digit(name[0]) || !std::all_of(name.begin(), name.begin() + end, fits)) return false;
    return end == name.size() || is_qualified_name(name.substr(end + 2));
}

std::string escaped_for_make(std::string_view path) {
    std::string escaped;
    for (const char letter : path) {
        if (letter == ' ' || letter == '#') escaped += '\\';
        if (letter == '$') escaped += '$';
        escaped += letter;
    }
    return escaped;
}

}  // namespace

std::string native_dependencies(const Game& game, const std::string& header) {
    std::string rule = escaped_for_make(header) + ':';
    for (const RulesFile& file : files_of(game))
        if (!file.path.empty()) rule += ' ' + escaped_for_make(std::filesystem::weakly_canonical(file.path).string());
    return rule + '\n';
}

}  // namespace precept::detail

std::string precept::native_header(const Game& game, std::string_view name) {
    if (!detail::is_qualified_name(name)) throw InputError(detail::quote(name) + " is not the name of a C++ type");
    const std::size_t split = name.rfind("::");
    const bool is_global = split == std::string_view::npos;
    const std::string type(is_global ? name : name.substr(split + 2));
    try {
        detail::require_native(detail::rules_of(game));
        const std::string body = fmt::format("{0}using {1} = precept::NativePosition<{1}Code>;\n",
                                             detail::NativeWriter(game, type + "Code").write(), type);
        return fmt::format(
            "// Generated by Precept, for this version of it only. Do not edit.\n"
            "// NOLINTBEGIN\n#pragma once\n\n#include <precept/engine/mirror/native/native.hpp>\n\n{}// NOLINTEND\n",
            is_global ? body : fmt::format("namespace {} {{\n\n{}\n}}\n", name.substr(0, split), body));
    } catch (const detail::Unsupported& unsupported) {
        throw InputError(fmt::format("{} has no native code, because {}", game.name(), unsupported.what()));
    }
}

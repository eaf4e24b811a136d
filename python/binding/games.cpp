#include <precept/game.hpp>
#include <precept/inspect.hpp>

#include <pybind11/operators.h>

#include <algorithm>
#include <climits>

#include "binding.hpp"

namespace precept::python {
namespace {

/// A keyword cannot have a dash, so an underscore stands for one unless the setting's name really has it.
Game::Settings settings_in(const py::kwargs& given, const Game& game) {
    Game::Settings settings;
    for (const auto& [key, value] : given) {
        auto name = key.cast<std::string>();
        if (std::ranges::count(game.settings(), name, &Game::Setting::name) == 0) std::ranges::replace(name, '_', '-');
        const auto number = py::module_::import("operator").attr("index")(value);
        if (number < py::int_(INT_MIN) || number > py::int_(INT_MAX))
            throw InputError("the setting '" + name + "' cannot be " + py::str(number).cast<std::string>());
        settings[name] = number.cast<int>();
    }
    return settings;
}

Game configured(const Game& game, const py::kwargs& given) {
    const Game::Settings settings = settings_in(given, game);
    const py::gil_scoped_release unlocked;
    return settings.empty() ? game : game.with(settings);
}

py::tuple words_in(const Atom& atom) { return py::make_tuple(atom.name) + py::tuple(py::cast(atom.arguments)); }

template <class Holder>
py::list facts_in(const Holder& holder) {
    py::list facts;
    for (const Atom& fact : holder.facts()) facts.append(words_in(fact));
    return facts;
}

template <class Holder>
py::dict values_in(const Holder& holder) {
    py::dict values;
    for (const auto& [function, text] : holder.values()) {
        const bool is_number = text.find_first_not_of("-0123456789") == std::string::npos;
        values[words_in(function)] = is_number ? py::object(py::int_(py::str(text))) : py::str(text);
    }
    return values;
}

template <class Holder>
bool holds_in(const Holder& holder, const std::string& name, const py::args& arguments) {
    Atom atom = {name};
    for (const py::handle argument : arguments) atom.arguments.push_back(py::str(argument));
    return holder.holds(atom);
}

template <class Holder>
std::optional<int> winner_in(const Holder& holder) {
    const Outcome outcome = holder.outcome();
    return outcome.status == Status::won ? std::optional<int>(outcome.player) : std::nullopt;
}

void replay_or_throw(Match& match, std::string_view moves) {
    if (const std::optional<Refusal> refusal = match.replay(moves)) throw Refused(*refusal);
}

py::object unpickler(const char* name) { return py::module_::import("precept._helpers").attr(name); }

py::object position_html(const Position& position, const std::string& standing) {
    return py::module_::import("precept._drawing").attr("position_html")(position, standing);
}

/// For `position_html`: each cell's name, column, row, glyph and owner. Empty if the position has markings too.
py::list cells_to_draw(const Position& position) {
    py::list cells;
    if (!position.markings().empty()) return cells;
    const Layout& layout = position.game().layout();
    const std::vector<Piece> pieces = position.pieces();
    for (std::size_t n = 0; n < pieces.size(); ++n) {
        const Layout::Cell& cell = layout.cells[n];
        const Piece& piece = pieces[n];
        const double slant = layout.hexagons ? cell.row / 2.0 : 0;
        const std::string shown = piece.blank ? "" : piece.picture.empty() ? piece.glyph : piece.picture;
        cells.append(py::make_tuple(cell.name, cell.column + slant, cell.row, shown, piece.owner));
    }
    return cells;
}

void bind_game(py::class_<Game>& game) {
    game.def(py::init([](const py::object& source, const py::kwargs& settings) {
                 return configured(Game::open(py::module_::import("os").attr("fsdecode")(source).cast<std::string>()),
                                   settings);
             }),
             "name_or_path"_a, py::pos_only(),
             "A bundled game by its name, or a rules file by its path. Keywords are settings.")
        .def_static(
            "parse",
            [](const std::string& text, const py::kwargs& settings) { return configured(Game::parse(text), settings); },
            "text"_a, py::pos_only(), "The game in the text of a rules file.")
        .def_static("bundled", &Game::bundled, "The names of the bundled games.")
        .def("with_settings", configured, "The same rules, with some settings changed.")
        .def_property_readonly("name", &Game::name)
        .def_property_readonly("title", &Game::title, "What players call the game.")
        .def_property_readonly("about", &Game::about, "How to play, in a few sentences.")
        .def_property_readonly("players", &Game::players,
                               "The players' names. Elsewhere a player is an index into this.")
        .def_property_readonly("settings",
                               [](const Game& self) {
                                   Game::Settings values;
                                   for (const Game::Setting& setting : self.settings())
                                       values[setting.name] = setting.value;
                                   return values;
                               })
        .def_property_readonly("has_chance", &Game::has_chance)
        .def_property_readonly("has_secrets", &Game::has_secrets)
        .def_property_readonly("has_payoffs", &Game::has_payoffs, "Whether some end rule pays numbers of its own.")
        .def_property_readonly("rules", &export_rules, "A rules file that loads back to this game.")
        .def("start", &Game::start, "The position that play begins from.")
        .def(py::self == py::self)  // NOLINT(misc-redundant-expression)
        .def("__hash__", [](const Game& self) { return std::hash<std::string>()(self.name()); })
        .def("__repr__", [](const Game& self) { return "<precept.Game " + self.name() + ">"; })
        .def("__reduce__", [](const Game& self) {
            return py::make_tuple(unpickler("game_from_rules"), py::make_tuple(export_rules(self)));
        });
}

void bind_position(py::class_<Position>& position) {
    position.def_property_readonly("game", [](const Position& self) { return self.game(); })
        .def_property_readonly("turn", &Position::turn, "The player to move, or in whose turn chance is due.")
        .def_property_readonly("finished", [](const Position& self) { return self.outcome().finished(); })
        .def_property_readonly(
            "is_chance", [](const Position& self) { return self.kind() == NodeKind::chance; },
            "Whether chance decides next. The legal moves are then its outcomes.")
        .def_property_readonly("winner", winner_in<Position>, "The player who has won, if one has.")
        .def_property_readonly("payoffs", &Position::payoffs, "What a finished game pays each player; otherwise empty.")
        .def("facts", facts_in<Position>, "The stored facts that hold, each as a name and its arguments.")
        .def("values", values_in<Position>, "Each function's value, by its name and arguments.")
        .def("holds", holds_in<Position>, "name"_a, "Whether a fact holds, derived ones too: holds('mark', 'x', 'b2').")
        .def("legal_moves", &Position::legal_moves, Unlocked(), "Sorted by name.")
        .def(
            "check", [](const Position& self, std::string_view move) { return *self.check(move); }, "move"_a,
            Unlocked(), "The legal move that the text names. Raises Refused, which says why, if there is none.")
        .def(
            "play",
            [](const Position& self, std::string_view moves) {
                Match match(self);
                replay_or_throw(match, moves);
                return match.position();
            },
            "moves"_a, Unlocked(),
            "The position after one move or a recorded game. Raises Refused for an illegal move.")
        .def("to_json", py::overload_cast<const Position&>(&to_json), "The saved form, which `Match.from_json` reads.")
        .def("_cells", cells_to_draw)
        .def(py::self == py::self)  // NOLINT(misc-redundant-expression)
        .def("__hash__", &Position::hash)
        .def("__str__", &Position::drawing)
        .def("__repr__",
             [](const Position& self) {
                 return "<precept.Position of " + self.game().name() + ": " + describe(Match(self)) + ">";
             })
        .def("_repr_html_", [](const Position& self) { return position_html(self, describe(Match(self))); })
        .def("__reduce__", [](const Position& self) {
            return py::make_tuple(unpickler("position_from_json"), py::make_tuple(self.game(), to_json(self)));
        });
}

void bind_move(py::class_<LegalMove>& move) {
    move.def_property_readonly("name", &LegalMove::name, "In the game's notation.")
        .def_property_readonly("written", &LegalMove::written, "As players write it, such as Nf3+ for g1f3.")
        .def_property_readonly("cells", &LegalMove::cells, "The cells that a player would point at, in order.")
        .def_property_readonly(
            "odds",
            [](const LegalMove& self) -> py::object {
                const std::optional<Odds>& odds = self.odds();
                if (!odds) return py::none();
                return py::module_::import("fractions").attr("Fraction")(odds->numerator, odds->denominator);
            },
            "How likely an outcome of chance is. A player's move has None.")
        .def("apply", &LegalMove::apply, "The position that it leads to.")
        .def(
            "__eq__",
            [](const LegalMove& self, const LegalMove& other) {
                return self.name() == other.name() && self.from() == other.from();
            },
            py::is_operator())
        .def("__hash__", [](const LegalMove& self) { return std::hash<std::string>()(self.name()); })
        .def("__str__", &LegalMove::name)
        .def("__repr__", [](const LegalMove& self) { return "<precept.Move " + self.name() + ">"; })
        .def("__reduce__", [](const LegalMove& self) {
            return py::make_tuple(unpickler("move_named"), py::make_tuple(self.from(), self.name()));
        });
}

void bind_match(py::class_<Match>& match) {
    match.def(py::init<const Game&>(), "start"_a)
        .def(py::init<Position>(), "start"_a)
        .def_static(
            "from_json",
            [](const Game& game, std::string_view text, bool unchecked) {
                return from_json(game, text, {.unchecked = unchecked});
            },
            "game"_a, "text"_a, "unchecked"_a = false, "Reads a saved position with its history.")
        .def_static(
            "from_fen", [](const Game& game, std::string_view text) { return from_fen(game, text); }, "game"_a,
            "text"_a, "Reads a one-line position, in a game that declares such a form.")
        .def_property_readonly("position", [](const Match& self) { return self.position(); })
        .def_property_readonly(
            "history", [](const Match& self) { return std::vector(self.history().begin(), self.history().end()); })
        .def_property_readonly(
            "finished", [](const Match& self) { return self.outcome().finished(); },
            "By the end rules, or by match rules such as a draw by repetition.")
        .def_property_readonly("winner", winner_in<Match>)
        .def("play", replay_or_throw, "moves"_a,
             "Plays one move or a recorded game: all of it, or else raises Refused.")
        .def("undo", &Match::undo, "Takes back a move, and says whether there was one.")
        .def(
            "view", [](const Match& self, int player) { return View(self, player); }, "player"_a,
            "The match as one player knows it.")
        .def("to_json", py::overload_cast<const Match&>(&to_json))
        .def("to_fen", &to_fen)
        .def("__str__", [](const Match& self) { return self.position().drawing() + "\n" + explain(self); })
        .def("_repr_html_", [](const Match& self) { return position_html(self.position(), explain(self)); })
        .def("__reduce__", [](const Match& self) {
            return py::make_tuple(unpickler("match_from_json"), py::make_tuple(self.game(), to_json(self)));
        });
}

void bind_view(py::class_<View>& view) {
    view.def_property_readonly("player", &View::player)
        .def_property_readonly("turn", &View::turn)
        .def_property_readonly("history", &View::history, "The moves so far, as they were shown to the player.")
        .def("facts", facts_in<View>)
        .def("values", values_in<View>)
        .def("holds", holds_in<View>, "name"_a, "Whether a fact holds. Raises InputError if it is hidden.")
        .def("legal_moves", &View::legal_moves, "The names of the legal moves, if this player must choose.")
        .def("__str__", &View::drawing);
}

}  // namespace

void bind_games(py::module_& module) {
    // All are declared first, so that each one's signatures can name the others.
    py::class_<Game> game(module, "Game", "A game's checked rules, with its settings bound. It never changes.");
    py::class_<Position> position(module, "Position", "The facts that hold, and whose turn it is. It never changes.");
    py::class_<LegalMove> move(module, "Move", "A legal move of one position, or an outcome of chance.");
    py::class_<Match> match(module, "Match", "A game being played: a start, and the moves since.");
    py::class_<View> view(module, "View", "A match as one player knows it. It keeps nothing that is hidden.");
    bind_game(game);
    bind_position(position);
    bind_move(move);
    bind_match(match);
    bind_view(view);
}

}  // namespace precept::python

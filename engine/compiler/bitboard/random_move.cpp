// Draws a whole move without listing the others, by rejection.
//
// A play's *allowance* is a bound on how many whole moves can begin with one of its candidates. A candidate holds that
// many tickets, and one ticket is drawn. If the move goes on, the step's candidates share out those tickets in the same
// way. In the end every whole move holds exactly one, and the rest are blanks. A blank, or a move that turns out to be
// illegal, is drawn again. So every legal move has the same chance.
//
// After too many draws the position is given up, and the machine chooses from a full list. That is uniform too, and so
// is any mix of the two. The same happens at once where a candidate has no allowance, as a chain of jumps has none.
// A chain of any length has an allowance of 1 if no step of it offers a choice, as in sowing seeds.
#include <precept/engine/compiler/bitboard/random_move.hpp>

#include <precept/engine/compiler/bitboard/allowances.hpp>
#include <precept/engine/compiler/bitboard/lottery.hpp>
#include <precept/rules/plain/limits.hpp>

#include <algorithm>
#include <ranges>

namespace precept::detail::bitboard {
namespace {

constexpr std::size_t max_rows_to_draw_from = 4000;

/// A move that is being drawn.
struct Attempt {
    Wires columns;  // a move's outputs
    Wire allowance = Circuit::zero;
};

class Drawer {
public:
    Drawer(const Program& program, Circuit& circuit, Allowances& allowances, Wire generator)
        : dice(circuit, generator),
          program_(program),
          layout_(program.layout),
          circuit_(circuit),
          allowances_(allowances) {}

    /// Draws one ticket, and gives the columns that its move leads to.
    Wires draw(const Stage& stage, const Lottery& lottery, const Wires& columns) {
        const Wire code = lottery.winner(dice.below(lottery.tickets()), dice);
        Attempt attempt = make(stage, columns, code);
        for (int index = 0; index < std::ssize(stage.plays); ++index)
            if (const int action = stage.plays[index].action; program_.rules.actions[action].leaves >= 0)
                untested =
                    circuit_.select(is_play(stage, code, index), circuit_.constant(untested_move + action), untested);
        if (stage.defers)
            failed = circuit_.equal(attempt.columns[layout_.destination], circuit_.constant(Destinations::discarded));
        if (allowances_.has_cycle())
            take_steps_repeatedly(attempt);
        else
            take_steps(attempt);
        // A move that ends with tickets to spare holds only the first of them.
        failed = circuit_.bit_or(failed, circuit_.any(dice.below(attempt.allowance)));
        if (program_.has_invariants())
            failed = circuit_.bit_or(failed, circuit_.embed(program_.violations[stage.mover], attempt.columns)[0]);
        return attempt.columns;
    }

    Dice dice;
    Wire failed = Circuit::zero;
    Wire untested = Circuit::zero;  // see untested_move

private:
    Wire is_play(const Stage& stage, Wire code, int index) {
        if (stage.plays.size() == 1) return Circuit::ones;
        return circuit_.equal(circuit_.shift(code, -stage.play_shift), circuit_.number(index));
    }

    Attempt choose(Wire condition, Attempt yes, const Attempt& no) {
        for (std::size_t i = 0; i < yes.columns.size(); ++i)
            yes.columns[i] = circuit_.select(condition, yes.columns[i], no.columns[i]);
        yes.allowance = circuit_.select(condition, yes.allowance, no.allowance);
        return yes;
    }

    /// Lanes choose different actions and cannot branch, so every effect is computed and the chosen one is selected.
    Attempt make(const Stage& stage, const Wires& columns, Wire code) {
        const std::vector<int> allowances = allowances_.of_plays(stage);
        std::optional<Attempt> chosen;
        for (int index = 0; index < std::ssize(stage.plays); ++index) {
            if (allowances[index] == 0) continue;
            const std::span<const Wire> before = std::span(columns).first(layout_.width);
            const Attempt made = {embed_coded_move(program_, stage, stage.plays[index], circuit_, before, code),
                                  circuit_.number(allowances[index])};
            chosen = chosen ? choose(is_play(stage, code, index), made, *chosen) : made;
        }
        return *chosen;
    }

    void take_steps(Attempt& attempt) {
        const std::vector<int> steps = allowances_.steps();
        for (const int step : std::views::reverse(steps)) go_on(attempt, step);
    }

    Wire is_under_way(const Attempt& attempt) {
        const Wire is_at_step =
            circuit_.greater(attempt.columns[layout_.destination], circuit_.number(program_.rules.players - 1));
        return circuit_.and_not(is_at_step, circuit_.bit_or(failed, circuit_.any(attempt.columns[layout_.trouble])));
    }

    /// Goes round until every lane's move has ended. One that may be too long is left to the plain evaluator.
    void take_steps_repeatedly(Attempt& attempt) {
        const auto most_rounds = static_cast<std::int64_t>(plain::max_steps / allowances_.steps().size() - 1);
        const int loop = circuit_.open_loop();
        const Wire rounds_left =
            circuit_.loop_variable(loop, circuit_.bit_and(is_under_way(attempt), circuit_.number(most_rounds)));
        const Wire state = circuit_.loop_variable(loop, dice.state());
        dice.set_state(state);
        const auto varying = [&] {
            std::vector<Wire*> wires = {&failed, &attempt.allowance};
            for (Wire& column : attempt.columns) wires.push_back(&column);
            return wires;
        };
        Wires before;
        for (Wire* wire : varying()) before.push_back(*wire = circuit_.loop_variable(loop, *wire));

        take_steps(attempt);
        const Wire is_active = circuit_.any(rounds_left);
        const Wire goes_on = circuit_.bit_and(is_active, is_under_way(attempt));
        Wires next = {circuit_.bit_and(goes_on, circuit_.add(rounds_left, Circuit::ones)),
                      circuit_.select(is_active, dice.state(), state)};
        const std::vector<Wire*> after = varying();
        for (std::size_t i = 0; i < after.size(); ++i) next.push_back(circuit_.select(is_active, *after[i], before[i]));
        const Wires results = circuit_.close_loop(loop, next);
        dice.set_state(results[1]);
        for (std::size_t i = 0; i < after.size(); ++i) *after[i] = results[2 + i];
        Wire& trouble = attempt.columns[layout_.trouble];
        trouble = circuit_.bit_or(trouble, is_under_way(attempt));
    }

    /// Takes a step in the lanes that have come to it. Where it has no candidate, the move ends as it stands.
    void go_on(Attempt& attempt, int index) {
        const Stage& step = program_.stages[index];
        Wire& destination = attempt.columns[layout_.destination];
        const Wire is_here = circuit_.equal(destination, circuit_.number(index));
        destination = circuit_.select(is_here, attempt.columns[0], destination);
        if (step.plays.empty()) return;
        const Lottery lottery(program_, step, circuit_, embed_choices(program_, step, circuit_, attempt.columns),
                              attempt.columns, allowances_.of_plays(step));
        const Wire goes_on = circuit_.bit_and(is_here, circuit_.any(lottery.count()));
        const Wire ticket = dice.below(attempt.allowance);
        failed = circuit_.bit_or(failed, circuit_.and_not(goes_on, circuit_.greater(lottery.tickets(), ticket)));
        Attempt further = make(step, attempt.columns, lottery.winner(ticket, dice));
        Wire& trouble = further.columns[layout_.trouble];
        trouble = circuit_.bit_or(circuit_.and_not(trouble, failed), attempt.columns[layout_.trouble]);
        attempt = choose(goes_on, further, attempt);
    }

    const Program& program_;
    const Columns& layout_;
    Circuit& circuit_;
    Allowances& allowances_;
};

/// What a ply of random games comes to.
struct Drawn {
    Wires position;
    Wire generator = Circuit::zero;
    Wire doubt = Circuit::zero;  // all ones if the position is given up; otherwise as Drawer::untested
};

/// Draws until a move stands, in the lanes that are `wanted`. Lanes go round together, so each variable keeps its value
/// in a lane that is done. That also makes a game the same however many lanes a back end runs at once.
Drawn draw_repeatedly(const Program& program, const Stage& stage, Circuit& circuit, Allowances& allowances,
                      const Lottery& lottery, const Wires& columns, Wire generator, Wire wanted) {
    // A full list costs about one draw for each candidate, or far more if it needs the tests that were deferred.
    const Wire patience = stage.defers ? circuit.add(circuit.shift(lottery.count(), 1), circuit.number(16))
                                       : circuit.add(circuit.shift(lottery.count(), -1), circuit.number(2));
    const int loop = circuit.open_loop();
    const Wire draws_left = circuit.loop_variable(loop, circuit.bit_and(wanted, patience));
    const Wire is_drawing = circuit.any(draws_left);
    const Wire state = circuit.loop_variable(loop, generator);
    Drawer drawer(program, circuit, allowances, state);
    Drawn drawn{drawer.draw(stage, lottery, columns)};
    const Wire trouble = circuit.any(drawn.position[program.layout.trouble]);
    drawn.position.resize(program.rules.position_words);

    const Wire again = circuit.bit_and(is_drawing, circuit.and_not(drawer.failed, trouble));
    Wires next = {circuit.bit_and(again, circuit.add(draws_left, Circuit::ones)),
                  circuit.select(is_drawing, drawer.dice.state(), state)};
    drawn.doubt = circuit.bit_or(circuit.bit_or(drawer.failed, trouble), drawer.untested);
    std::vector<Wire*> varying = {&drawn.doubt};
    for (Wire& word : drawn.position)
        if (circuit[word].loop == loop) varying.push_back(&word);
    for (const Wire* wire : varying)
        next.push_back(circuit.select(is_drawing, *wire, circuit.loop_variable(loop, Circuit::zero)));
    const Wires results = circuit.close_loop(loop, next);
    drawn.generator = results[1];
    for (std::size_t i = 0; i < varying.size(); ++i) *varying[i] = results[2 + i];
    return drawn;
}

}  // namespace

std::optional<Circuit> random_move(const Program& program, Value mover) {
    const Stage& stage = (program.deferring.empty() ? program.stages : program.deferring)[mover];
    if (!program.questions.all().empty() || stage.families.size() * program.grid.words() > max_rows_to_draw_from)
        return std::nullopt;
    Allowances allowances(program, stage);
    const std::vector<int> of_plays = allowances.of_plays(stage);
    if (std::ranges::count(of_plays, 0) == std::ssize(of_plays)) return std::nullopt;

    // The generator comes in where a batch has its tag.
    const RandomGameColumns game(program.rules.position_words);
    Circuit circuit = program.over_columns();
    Wires columns = circuit.inputs();
    const Wire generator = columns[game.generator];
    std::fill(columns.begin() + game.generator, columns.end(), Circuit::zero);
    const Choices choices = embed_choices(program, stage, circuit, columns);
    const Lottery lottery(program, stage, circuit, choices, columns, of_plays);
    const Wire has_candidate = circuit.any(lottery.count());
    const Wire must_list = circuit.bit_or(choices.trouble, lottery.has_outsider());

    Drawn drawn;
    if (program.has_invariants() || stage.defers || !allowances.steps().empty()) {
        drawn = draw_repeatedly(program, stage, circuit, allowances, lottery, columns, generator,
                                circuit.and_not(has_candidate, must_list));
    } else {
        Drawer drawer(program, circuit, allowances, generator);
        const Wires child = drawer.draw(stage, lottery, columns);
        drawn = {child, drawer.dice.state(),
                 circuit.bit_or(circuit.any(child[program.layout.trouble]), drawer.untested)};
    }
    circuit.outputs = drawn.position;
    circuit.outputs.resize(game.count);
    circuit.outputs[game.generator] = drawn.generator;
    circuit.outputs[game.outcome] =
        circuit.bit_or(must_list, circuit.select(has_candidate, drawn.doubt, choices.outcome));
    return circuit;
}

}  // namespace precept::detail::bitboard

// Draws a whole move without listing the others, by rejection.
//
// A play's *allowance* is a bound on how many whole moves can begin with one of its candidates. A candidate holds that
// many tickets, and one ticket is drawn. If the move goes on, the step's candidates share out those tickets in the same
// way. In the end every whole move holds exactly one, and the rest are blanks. A blank, or a move that turns out to be
// illegal, is drawn again. So every legal move has the same chance.
//
// After too many draws the position is given up, and the machine chooses from a full list. That is uniform too, and so
// is any mix of the two. The same happens at once where a candidate has no allowance, as a chain of jumps has none.
#include <precept/engine/compiler/bitboard/random_move.hpp>

#include <precept/engine/compiler/bitboard/lottery.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

constexpr std::size_t max_rows_to_draw_from = 4000;
constexpr std::int64_t max_allowance = 400;
constexpr std::size_t max_gates_for_a_bound = 400'000;

/// The allowances of the plays of each stage, with 0 for none.
class Allowances {
public:
    explicit Allowances(const Program& program) : program_(program), of_step_(program.stages.size(), unvisited) {}

    std::vector<int> of_plays(const Stage& stage) {
        std::vector<int> all;
        for (const Play& play : stage.plays) {
            int allowance = play.is_sifted ? 0 : 1;
            for (const int step : play.steps)
                allowance = allowance == 0 || of_step(step) == 0 ? 0 : std::max(allowance, of_step(step));
            all.push_back(allowance);
        }
        return all;
    }

    /// The steps that have an allowance, each after all that it may go on to.
    const std::vector<int>& steps() const { return steps_; }

private:
    static constexpr int unvisited = -1;

    // A step that leads back to itself finds the 0 that is set first. One in which two moves may share a name has no
    // allowance either, since draws that went elsewhere would not know that those two are one move.
    int of_step(int index) {
        if (of_step_[index] != unvisited) return of_step_[index];
        of_step_[index] = 0;
        const Stage& stage = program_.stages[index];
        const std::vector<int> plays = of_plays(stage);
        Circuit scrap = program_.over_columns();
        const Choices choices = embed_choices(program_, stage, scrap, scrap.inputs());
        if (choices.trouble != Circuit::zero || std::ranges::count(plays, 0) > 0) return 0;
        const std::int64_t most =
            std::min(most_tickets(stage, plays, scrap, choices), most_from_any_cell(stage, plays));
        if (most > max_allowance) return 0;
        steps_.push_back(index);
        return of_step_[index] = std::max(static_cast<int>(most), 1);
    }

    std::int64_t most_tickets(const Stage& stage, const std::vector<int>& plays, const Circuit& circuit,
                              const Choices& choices) const {
        std::int64_t tickets = 0;
        for (std::size_t family = 0; family < stage.families.size(); ++family)
            for (int word = 0; word < program_.grid.words(); ++word)
                tickets += std::popcount(circuit[choices.families[family][word]].possible) *
                           plays[stage.families[family].play];
        return tickets;
    }

    /// A step that is given a cell may reach the whole board, and yet only a few cells from any one of them.
    std::int64_t most_from_any_cell(const Stage& stage, const std::vector<int>& plays) const {
        const Rules& rules = program_.rules;
        const std::vector<Value> cells = program_.grid.list(program_.grid.cells());
        const std::span<const Node> given = parameters(rules, rules.actions[stage.step]).first(stage.given);
        const auto cell = std::ranges::find_if(given, [&](const Node& variable) { return is_cell(rules, variable); });
        const Circuit live = live_part_of(stage.choices);
        if (cell == given.end() || cells.size() * live.size() > max_gates_for_a_bound) return max_allowance + 1;
        std::int64_t most = 0;
        for (const Value each : cells) {
            Circuit scrap = program_.over_columns();
            Wires columns = scrap.inputs();
            const Cells point = Sets(scrap, program_.grid).only(scrap.number(each));
            std::copy_n(point.begin(), program_.grid.words(),
                        columns.begin() + program_.layout.carried + (cell - given.begin()));
            most = std::max(most, most_tickets(stage, plays, scrap, choices_in(program_, scrap.embed(live, columns))));
        }
        return most;
    }

    const Program& program_;
    std::vector<int> of_step_;
    std::vector<int> steps_;
};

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
        Attempt attempt = make(stage, columns, lottery.winner(dice.below(lottery.tickets()), dice));
        if (stage.defers)
            failed = circuit_.equal(attempt.columns[layout_.destination], circuit_.constant(Destinations::discarded));
        const std::vector<int> steps = allowances_.steps();
        for (auto step = steps.rbegin(); step != steps.rend(); ++step) go_on(attempt, *step);
        // A move that ends with tickets to spare holds only the first of them.
        failed = circuit_.bit_or(failed, circuit_.any(dice.below(attempt.allowance)));
        if (program_.has_invariants())
            failed = circuit_.bit_or(failed, circuit_.embed(program_.violations[stage.mover], attempt.columns)[0]);
        return attempt.columns;
    }

    Dice dice;
    Wire failed = Circuit::zero;

private:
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
            const Wire is_chosen = circuit_.equal(circuit_.shift(code, -stage.play_shift), circuit_.number(index));
            chosen = chosen ? choose(is_chosen, made, *chosen) : made;
        }
        return *chosen;
    }

    /// Takes a step in the lanes that have come to it. Where it has no candidate, the move ends as it stands.
    void go_on(Attempt& attempt, int index) {
        const Stage& step = program_.stages[index];
        if (step.plays.empty()) return;
        const Wire is_here = circuit_.equal(attempt.columns[layout_.destination], circuit_.number(index));
        const Lottery lottery(program_, step, circuit_, embed_choices(program_, step, circuit_, attempt.columns),
                              allowances_.of_plays(step));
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
    Wire given_up = Circuit::zero;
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
    drawn.given_up = circuit.bit_or(drawer.failed, trouble);
    std::vector<Wire*> varying = {&drawn.given_up};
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
    Allowances allowances(program);
    const std::vector<int> of_plays = allowances.of_plays(stage);
    if (std::ranges::count(of_plays, 0) == std::ssize(of_plays)) return std::nullopt;

    // The generator comes in where a batch has its tag.
    const RandomGameColumns game(program.rules.position_words);
    Circuit circuit = program.over_columns();
    Wires columns = circuit.inputs();
    const Wire generator = columns[game.generator];
    std::fill(columns.begin() + game.generator, columns.end(), Circuit::zero);
    const Choices choices = embed_choices(program, stage, circuit, columns);
    const Lottery lottery(program, stage, circuit, choices, of_plays);
    const Wire has_candidate = circuit.any(lottery.count());
    const Wire must_list = circuit.bit_or(choices.trouble, lottery.has_outsider());

    Drawn drawn;
    if (program.has_invariants() || stage.defers || !allowances.steps().empty()) {
        drawn = draw_repeatedly(program, stage, circuit, allowances, lottery, columns, generator,
                                circuit.and_not(has_candidate, must_list));
    } else {
        Drawer drawer(program, circuit, allowances, generator);
        const Wires child = drawer.draw(stage, lottery, columns);
        drawn = {child, drawer.dice.state(), circuit.any(child[program.layout.trouble])};
    }
    circuit.outputs = drawn.position;
    circuit.outputs.resize(game.count);
    circuit.outputs[game.generator] = drawn.generator;
    circuit.outputs[game.outcome] =
        circuit.bit_or(must_list, circuit.select(has_candidate, drawn.given_up, choices.outcome));
    return circuit;
}

}  // namespace precept::detail::bitboard

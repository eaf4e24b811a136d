// A game's terms, as the cases that they can fall into.
#include <precept/engine/planner/games/game_writer.hpp>

namespace precept::detail::planning {
namespace {

/// A function with more numbers than this for its values is a quantity.
constexpr int most_numbers_as_facts = 64;

constexpr int most_cases = 100'000;

Linear known(Value value) { return {value == no_value ? Rational::none() : value}; }

}  // namespace

void GameWriter::spend(std::size_t steps) {
    account_.work(steps);
    if (account_.steps() > last_step_) throw NotGroundable{"it is too large to write out"};
}

std::optional<GroundLiterals> GameWriter::both(GroundLiterals one, const GroundLiterals& other) {
    one.insert(one.end(), other.begin(), other.end());
    return settle(one) ? std::optional(std::move(one)) : std::nullopt;
}

Value GameWriter::constant_of(const Case& known) {
    return static_cast<Value>(known.value.constant.whole().value_or(no_value));
}

const GameWriter::Fluent& GameWriter::fluent_of(const Tuple& tuple) {
    const auto [entry, fresh] = fluents_.try_emplace(tuple);
    Fluent& fluent = entry->second;
    if (!fresh) return fluent;
    const Relation& function = rules.relations[tuple[0]];
    const Type& type = rules.types[function.value_type];
    const Value now = plain::read_number(rules, function, rules.address(function, tuple.data() + 1), position_);
    if (type.sort == Sort::number && (fixed_.is_increased(tuple[0]) || type.size > most_numbers_as_facts)) {
        fluent.quantity =
            add_quantity({.atom = atoms.find_or_add(tuple), .initial = now, .allowed = {type.low, type.high}});
        return fluent;
    }
    spend(16 * type.size);
    fluent.first_fact = count_of(task.facts);
    Tuple valued = tuple;
    valued.push_back(0);
    for (int n = 0; n < type.size; ++n) {
        valued.back() = rules.member(function.value_type, n);
        add_fact({.atom = atoms.find_or_add(valued), .initial = valued.back() == now});
    }
    return fluent;
}

// The value must be of the function's type.
Fact GameWriter::fact_of_value(const Tuple& tuple, Value value) {
    const Type& type = rules.types[rules.relations[tuple[0]].value_type];
    if (type.members < 0) return fluent_of(tuple).first_fact + value - type.low;
    const int* const members = rules.integers.data + type.members;
    return fluent_of(tuple).first_fact +
           static_cast<int>(std::lower_bound(members, members + type.size, value) - members);
}

void GameWriter::each_tuple(const Node& node, int arguments, const TupleVisitor& visit) {
    Tuple tuple(1 + arguments, node.value);
    const std::function<void(int, const GroundLiterals&)> fill = [&](int place, const GroundLiterals& when) {
        spend(16);
        for (; place < arguments && fixed_.has(rules.nodes[node.first + place]); ++place)
            tuple[1 + place] = fixed_.evaluator.value(node.first + place, frame.data());
        if (place == arguments) return visit(when, tuple);
        for (const Case& one : as_constants(cases_of(rules.nodes[node.first + place]))) {
            tuple[1 + place] = constant_of(one);
            if (const auto condition = both(when, one.when)) fill(place + 1, *condition);
        }
    };
    fill(0, {});
}

GameWriter::Cases GameWriter::cases_of(const Node& term) {
    spend(16);
    if (fixed_.has(term)) return {{{}, known(fixed_.evaluator.value(term, frame.data()))}};
    const std::span<const Node> parts = children(rules, term);
    switch (TermOp(term.op)) {
        case TermOp::function:
            return cases_of_function(term);
        case TermOp::choice:
            return cases_of_choice(parts[0], [&] { return cases_of(parts[1]); }, cases_of(parts[2]));
        case TermOp::count:
        case TermOp::sum:
            return cases_of_total(term);
        case TermOp::next:
        case TermOp::file:
        case TermOp::rank:
        case TermOp::index:
            return calculate(term.op, cases_of(parts[0]), Cases(1));
        case TermOp::add:
        case TermOp::subtract:
        case TermOp::multiply:
        case TermOp::divide:
        case TermOp::modulo:
        case TermOp::minimum:
        case TermOp::maximum:
        case TermOp::cell: {
            Cases result = cases_of(parts[0]);
            for (const Node& operand : parts.subspan(1))
                result = calculate(term.op, std::move(result), cases_of(operand));
            return result;
        }
        case TermOp::constant:
        case TermOp::variable:
        case TermOp::mover:
        case TermOp::repeats:
        case TermOp::quiet_plies:
            break;  // the first three are fixed, and only match rules have the others
    }
    misplaced(term.op);
}

GameWriter::Cases GameWriter::cases_of_total(const Node& term) {
    const std::span<const Node> parts = children(rules, term);
    const Cases just_one = {{{}, {1}}};
    const auto worth = [&] { return term.op == Op::count ? just_one : cases_of(parts.back()); };
    Cases total(1);
    fixed_.each_binding({term.first, term.value}, goal_of(parts[term.value]), frame.data(), [&] {
        total = calculate(Op::add, std::move(total), cases_of_choice(parts[term.value], worth, Cases(1)));
        return true;
    });
    return total;
}

GameWriter::Cases GameWriter::cases_of_function(const Node& term) {
    const Relation& function = rules.relations[term.value];
    Cases cases;
    each_tuple(term, term.count, [&](const GroundLiterals& when, const Tuple& tuple) {
        const std::int64_t address = rules.address(function, tuple.data() + 1);
        if (address < 0) return cases.push_back({when, known(no_value)});
        if (fixed_.has(term.value)) {
            const Word* const memory = function.timeless ? rules.timeless.data : position_;
            return cases.push_back({when, known(plain::read_number(rules, function, address, memory))});
        }
        const Fluent& fluent = fluent_of(tuple);
        if (fluent.quantity >= 0) return cases.push_back({when, Linear::of(fluent.quantity)});
        if (const auto found = assumed_.find(tuple); found != assumed_.end())
            return cases.push_back({when, known(found->second)});
        read_.push_back(tuple);
        for (int n = 0; n < rules.types[function.value_type].size; ++n) {
            spend(16);
            if (auto condition = both(when, {positive(fluent.first_fact + n)}))
                cases.push_back({std::move(*condition), known(rules.member(function.value_type, n))});
        }
    });
    return merged(std::move(cases));
}

GameWriter::Cases GameWriter::cases_of_choice(const Node& condition, const std::function<Cases()>& if_so,
                                              const Cases& if_not) {
    GroundLiterals holds;
    if (!conjoin(goal_of(condition), holds) || !settle(holds)) return if_not;
    Cases chosen = if_so();
    if (holds.empty()) return chosen;

    // Counting stored facts is arithmetic on their indicators, which needs no cases however many there are.
    const auto is_number = [](const Cases& cases) {
        return cases.size() == 1 && cases[0].value.is_constant() && cases[0].value.constant.has_value();
    };
    if (const Fact fact = fact_of(holds[0]);
        holds.size() == 1 && !task.facts[fact].derived && is_number(chosen) && is_number(if_not)) {
        const auto [entry, fresh] = fluents_.try_emplace({-1, fact});
        if (fresh)
            entry->second.quantity = add_quantity({.kind = Quantity::Kind::indicator, .fact = fact, .allowed = {0, 1}});
        const Linear& with = is_negative(holds[0]) ? if_not[0].value : chosen[0].value;
        const Linear& without = is_negative(holds[0]) ? chosen[0].value : if_not[0].value;
        return {{{}, (without + Linear::of(entry->second.quantity).scaled((with - without).constant)).without_zeros()}};
    }

    GroundLiterals fails;
    conjoin_none_of({holds}, fails);
    Cases cases;
    for (const bool truth : {true, false})
        for (const Case& one : truth ? chosen : if_not)
            if (auto when = both(one.when, truth ? holds : fails)) cases.push_back({std::move(*when), one.value});
    return merged(std::move(cases));
}

GameWriter::Cases GameWriter::calculate(Op op, Cases left, Cases right) {
    const auto are_constant = [](const Cases& cases) {
        return std::ranges::all_of(cases, [](const Case& one) { return one.value.is_constant(); });
    };
    const bool is_sum = op == Op::add || op == Op::subtract;
    if (op == Op::multiply && are_constant(left)) std::swap(left, right);
    if (!is_sum) right = as_constants(right);
    if (!is_sum && op != Op::multiply) left = as_constants(left);

    Cases cases;
    for (const Case& a : left) {
        for (const Case& b : right) {
            spend(32 + a.value.summands.size());
            std::optional<GroundLiterals> when = both(a.when, b.when);
            if (!when) continue;
            const Linear value = a.value.is_constant() && b.value.is_constant()
                                     ? known(plain::calculate(rules, op, constant_of(a), constant_of(b)))
                                 : is_sum ? Linear(a.value).add(b.value, op == Op::add ? 1 : -1)
                                          : a.value.scaled(b.value.constant);
            if (const Interval extent = extent_of(value); extent.low <= no_value || extent.high > -(no_value + 1))
                throw NotGroundable{"its arithmetic may overflow"};
            cases.push_back({std::move(*when), value.without_zeros()});
        }
        if (cases.size() > most_cases) throw NotGroundable{"a term has too many cases"};
    }
    return merged(std::move(cases));
}

Interval GameWriter::extent_of(const Linear& sum) const {
    Interval extent = Interval::at(sum.constant);
    for (const auto& [quantity, factor] : sum.summands) {
        const Interval& allowed = task.quantities[quantity].allowed;
        extent.low = extent.low + factor * (factor > 0 ? allowed.low : allowed.high);
        extent.high = extent.high + factor * (factor > 0 ? allowed.high : allowed.low);
    }
    return extent;
}

// Splits each case whose value varies into one for each value that it may have.
GameWriter::Cases GameWriter::as_constants(const Cases& cases) {
    Cases constants;
    for (const Case& one : cases) {
        if (one.value.is_constant()) {
            constants.push_back(one);
            continue;
        }
        const Interval extent = extent_of(one.value);
        if (extent.high - extent.low + count_of(constants) > most_cases)
            throw NotGroundable{"a term has too many cases"};
        for (Rational value = extent.low; value <= extent.high; value = value + 1)
            if (GroundLiterals when = one.when;
                conjoin_comparison(Op::equal, true, one.value, {value}, when) && settle(when))
                constants.push_back({std::move(when), {value}});
    }
    return merged(std::move(constants));
}

// Leaves one case for each constant, so that a sum of many terms has as many cases as values, and not as combinations.
GameWriter::Cases GameWriter::merged(Cases cases) {
    if (cases.size() < 2) return cases;
    std::map<Value, Ways> by_value;
    Cases result;
    for (Case& one : cases) {
        if (one.value.is_constant())
            by_value[constant_of(one)].push_back(std::move(one.when));
        else
            result.push_back(std::move(one));
    }
    if (result.empty() && by_value.size() == 1) return {{{}, known(by_value.begin()->first)}};
    for (auto& [value, ways] : by_value)
        conjoin_one_of(std::move(ways), result.emplace_back(Case{{}, known(value)}).when);
    return result;
}

}  // namespace precept::detail::planning

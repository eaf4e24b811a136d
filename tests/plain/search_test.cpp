// Narrowing must never change an answer. Random conditions are held to an evaluator that tries every value.
#include "playing.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace plain_tests {
namespace {

class Exhaustive {
public:
    explicit Exhaustive(plain::Evaluator& leaves) : leaves_(leaves), rules_(leaves.rules) {}

    bool holds(const Node& node, Value* frame) {
        const Node* children = rules_.nodes.data + node.first;
        const auto child_holds = [&](const Node& child) { return holds(child, frame); };
        switch (node.op) {
            case Op::conjunction:
                return std::all_of(children, children + node.count, child_holds);
            case Op::disjunction:
                return std::any_of(children, children + node.count, child_holds);
            case Op::negation:
                return !holds(*children, frame);
            case Op::exists:
                return count({node.first, node.value}, children[node.value], true, frame) > 0;
            case Op::forall:
                return count({node.first, node.value}, children[node.value], false, frame) == 0;
            case Op::derived: {
                plain::Frame inner;
                for (int i = 0; i < node.count; ++i) inner[i] = leaves_.value(children[i], frame);
                const Relation& relation = rules_.relations[node.value];
                return rules_.address(relation, inner) >= 0 && holds(rules_.nodes[relation.body], inner);
            }
            default:
                return leaves_.holds(node, frame);
        }
    }

    int count(Range variables, const Node& condition, bool wanted, Value* frame) {
        if (variables.count == 0) return holds(condition, frame) == wanted;
        const Node& variable = rules_.nodes[variables.first];
        int sum = 0;
        for (int n = 0; n < rules_.types[variable.type].size; ++n) {
            frame[variable.value] = rules_.member(variable.type, n);
            sum += count({variables.first + 1, variables.count - 1}, condition, wanted, frame);
        }
        return sum;
    }

private:
    plain::Evaluator& leaves_;
    const Rules& rules_;
};

/// Writes conditions on the cells ?a and ?b, the direction ?d and the number ?n.
struct Conditions {
    std::mt19937 random{7};

    std::string pick(const Strings& options) { return options[random() % options.size()]; }

    std::string fill(const std::string& form, int depth) {
        std::string text;
        for (const char letter : form) {
            text += letter == 'C'   ? pick({"?a", "?a", "?a", "?b", "?b", "e7", "(cell (file ?a) (+ ?n 1))"})
                    : letter == 'D' ? pick({"?d", "?d", "north", "southwest", "west"})
                    : letter == 'N' ? pick({"?n", "?n", "1", "-1", "(+ ?n 1)"})
                    : letter == 'X' ? condition(depth - 1)
                                    : std::string(1, letter);
        }
        return text;
    }

    std::string condition(int depth) {
        static const Strings leaves = {"(red C)",         "(tag N C)",        "(link C C)",           "(lit N)",
                                       "(= C C)",         "(step C D C)",     "(ray C D C)",          "(leap C N N C)",
                                       "(between C C C)", "(beside C C)",     "(near C C)",           "(plain N C)",
                                       "(= N (rank C))",  "(cornerwise C C)", "(= ?n (- (file C) 3))"};
        static const Strings branches = {"(and X X)", "(and X X X)", "(or X X)", "(not X)", "(imply X X)", "X"};
        return fill(pick(depth == 0 ? leaves : branches), depth);
    }

    /// An `exists` over all the variables, or over all but ?b, which a quantifier inside it binds.
    std::string question(bool nested, int depth) {
        std::string body = condition(depth);
        if (nested) body = "(" + pick({"exists", "forall"}) + " (?b - cell) " + body + ")";
        Strings variables = {" ?a - cell", " ?n - (range -2 1)"};
        if (!nested) variables.emplace_back(" ?b - cell");
        if (body.find("?d") != std::string::npos) variables.emplace_back(" ?d - direction");
        std::rotate(variables.begin(), variables.begin() + random() % variables.size(), variables.end());
        return std::accumulate(variables.begin(), variables.end(), std::string("(exists (")) + ") " + body + ")";
    }
};

}  // namespace

TEST_CASE("searches find exactly the bindings that trying every value finds") {
    // The cells span two words, but holes leave few enough to try them all.
    const Playing table(game_of(R"(
        (:board 9 8 :where (and (>= (rank ?c) 6) (<= (file ?c) 5) (not (= (* (file ?c) (rank ?c)) 21))))
        (:types small - (range -1 1))
        (:predicates (red ?c - cell) (tag ?n - small ?c - cell) (link ?a ?b - cell) (lit ?n - small))
        (:derived (near ?a ?b - cell) (or (and (red ?a) (beside ?a ?b)) (exists (?n - small) (tag ?n ?b))))
        (:derived (plain ?n - small ?c - cell) (not (or (red ?c) (tag ?n ?c))))
        (:init (lit 0) (red a6) (red b8) (red e7) (red c6) (tag -1 a8) (tag 1 b8) (tag 1 d6)
               (link a6 b8) (link b8 b8) (link e8 a7) (link e7 c8))
        (:action wait))"));
    Conditions conditions;
    int mixed = 0;
    for (int round = 0; round < 900; ++round) {
        const std::string text = conditions.question(round % 2 == 0, round % 3);
        CAPTURE(text);
        const Checked checked = check_query(syntax_of(table.game), {}, text);
        const Node& root = checked.rules.nodes[checked.query.condition];
        const Node& condition = checked.rules.nodes[root.first + root.value];
        plain::Evaluator evaluator(checked.rules, table.position.data, 0);
        plain::Frame frame;
        int found[2] = {};
        for (const bool wanted : {false, true})
            evaluator.search({root.first, root.value}, &condition, wanted, frame, [&] { return ++found[wanted] < 0; });
        int all = 1;
        for (int i = 0; i < root.value; ++i) all *= checked.rules.types[checked.rules.nodes[root.first + i].type].size;
        REQUIRE(found[true] == Exhaustive(evaluator).count({root.first, root.value}, condition, true, frame));
        REQUIRE(found[false] == all - found[true]);
        mixed += found[true] > 0 && found[false] > 0;
    }
    CHECK(mixed > 300);
}

}  // namespace plain_tests

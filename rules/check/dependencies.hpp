#pragma once

#include <precept/rules/check/annotate.hpp>
#include <precept/rules/check/context.hpp>
#include <precept/rules/model/components.hpp>

namespace precept::detail::checking {

/// What must be evaluated in order to evaluate what. It finds the cycles, refuses those that have no meaning, and
/// works out which derived predicates are timeless.
///
/// There is a vertex for each relation, then two for each action (its precondition and its effect), then one for all
/// the invariants.
class Dependencies {
public:
    constexpr explicit Dependencies(Context& context)
        : c_(context), rules_(context.rules), invariants_(precondition_of(rules_.actions.size)) {
        vertices_.resize(invariants_ + 1);
        for (const Clause& clause : rules_.clauses) has_invariants_ |= clause.kind == Clause::Kind::invariant;
        for (int i = 0; i < rules_.relations.size; ++i) add_root(i, rules_.relations.data[i].body);
        for (int i = 0; i < rules_.actions.size; ++i) {
            add_root(precondition_of(i), rules_.actions.data[i].precondition);
            add_root(precondition_of(i) + 1, rules_.actions.data[i].effect);
        }
        for (const Clause& clause : rules_.clauses)
            if (clause.kind == Clause::Kind::invariant) add_root(invariants_, clause.condition);
    }

    constexpr void resolve() {
        const auto successor = [&](int vertex, int n) {
            const Range& edges = vertices_.data[vertex].edges;
            return n < edges.count ? edges_.data[edges.first + n].to : -1;
        };
        each_strong_component(vertices_.size, successor, [&](const Table<int>& members) { settle(members); });
    }

private:
    enum class Use : std::uint8_t { positive, negative, counted, can, then };

    struct Edge {
        int to = 0;
        Use use = Use::positive;
        int depth = 0;  // of the node that makes it
        int form = -1;
    };

    struct Vertex {
        Range edges = {};
        int height = 0;
        bool reads_position = false;
        int component = -1;  // its first member, once it is settled
    };

    constexpr int precondition_of(int action) const { return rules_.relations.size + 2 * action; }

    constexpr void add_root(int index, int node) {
        if (node < 0) return;
        Vertex& vertex = vertices_.data[index];
        if (vertex.edges.count == 0) vertex.edges.first = edges_.size;
        walk(vertex, rules_.nodes.data[node], Use::positive, 1);
        vertex.edges.count = edges_.size - vertex.edges.first;
    }

    /// Adds an edge for each derived predicate and action that `node` uses. `use` says how the vertex depends on
    /// `node`.
    constexpr void walk(Vertex& vertex, const Node& node, Use use, int depth) {
        if (depth > vertex.height) vertex.height = depth;
        if (node.op == Op::derived) {
            edges_.push({node.value, use, depth, node.form});
        } else if (node.op == Op::fact || node.op == Op::function) {
            vertex.reads_position |= !rules_.relations.data[node.value].timeless;
        } else if (node.op == Op::can || node.op == Op::then) {
            add_call(node, depth);
        }
        // A term that asks a condition may go up or down when that becomes true.
        if (is_term(node.op)) use = Use::counted;
        for (int i = 0; i < node.count; ++i) {
            const Node& child = rules_.nodes.data[node.first + i];
            if (has_trait(child.op, Operation::bare)) continue;
            const bool negates = use != Use::counted && node.op == Op::negation;
            walk(vertex, child, !negates ? use : use == Use::positive ? Use::negative : Use::positive, depth + 1);
        }
    }

    /// Without invariants, `can` need not try the move.
    constexpr void add_call(const Node& node, int depth) {
        const Use use = node.op == Op::can ? Use::can : Use::then;
        edges_.push({precondition_of(node.value), use, depth, node.form});
        if (use == Use::then || has_invariants_) edges_.push({precondition_of(node.value) + 1, use, depth, node.form});
        if (use == Use::can && has_invariants_) edges_.push({invariants_, use, depth, node.form});
    }

    /// Gives vertices that all depend on each other one height, and one answer to whether they read the position. All
    /// else that they depend on is settled already. Only positive uses and `then` may lead from one to another.
    constexpr void settle(const Table<int>& members) {
        const int root = members.data[0];
        for (int i = 0; i < members.size; ++i) vertices_.data[members.data[i]].component = root;
        Vertex whole;
        bool cyclic = false;
        const Edge* fault = nullptr;
        for (int i = 0; i < members.size; ++i) {
            const Vertex& member = vertices_.data[members.data[i]];
            absorb(whole, member, 0);
            for (int n = 0; n < member.edges.count; ++n) {
                const Edge& edge = edges_.data[member.edges.first + n];
                const bool inside = vertices_.data[edge.to].component == root;
                if (!inside) absorb(whole, vertices_.data[edge.to], edge.use == Use::then ? 0 : edge.depth);
                if (inside && edge.use != Use::positive && edge.use != Use::then) fault = &edge;
                if (whole.height > max_depth) whole.height = too_deep(edge);
                cyclic = cyclic || inside;
            }
        }
        if (fault != nullptr) refuse_cycle(*fault, members);
        for (int i = 0; i < members.size; ++i) record(members.data[i], whole, cyclic);
        if (cyclic && root < rules_.relations.size) ++cycles_;
    }

    static constexpr void absorb(Vertex& whole, const Vertex& part, int depth) {
        whole.reads_position = whole.reads_position || part.reads_position;
        if (part.height + depth > whole.height) whole.height = part.height + depth;
    }

    constexpr void record(int index, const Vertex& whole, bool cyclic) {
        vertices_.data[index].height = whole.height;
        vertices_.data[index].reads_position = whole.reads_position;
        if (index >= rules_.relations.size || rules_.relations.data[index].body < 0) return;
        rules_.relations.data[index].timeless = !whole.reads_position;
        if (cyclic) rules_.relations.data[index].cycle = cycles_;
    }

    /// Returns a height from which to go on.
    constexpr int too_deep(const Edge& edge) {
        if (!c_.failed()) c_.fail(edge.form, {"definitions are nested too deeply here: the limit is ", max_depth});
        return 0;
    }

    constexpr std::string_view name_of(int vertex) const {
        if (vertex == invariants_) return "the invariants";
        if (vertex < rules_.relations.size) return rules_.text(rules_.relations.data[vertex].name);
        return rules_.text(rules_.actions.data[(vertex - rules_.relations.size) / 2].name);
    }

    constexpr void refuse_cycle(const Edge& edge, const Table<int>& members) {
        Text names;
        for (int i = 0; i < members.size; ++i)
            if (i == 0 || name_of(members.data[i]) != name_of(members.data[i - 1]))
                names << (i == 0 ? "" : ", ") << name_of(members.data[i]);
        if (edge.use == Use::can)
            c_.fail(edge.form,
                    {"a cycle through 'can': to answer this, it must be asked again (by way of ", view(names), ")"});
        else
            c_.fail(edge.form, {"'", name_of(edge.to), "' depends on itself through ",
                                edge.use == Use::negative ? "a negation" : "a count or sum",
                                ", so the recursion is not stratified (by way of ", view(names), ")"});
    }

    Context& c_;
    Rules& rules_;
    int invariants_;
    bool has_invariants_ = false;
    Table<Vertex> vertices_;
    Table<Edge> edges_;
    int cycles_ = 0;
};

}  // namespace precept::detail::checking

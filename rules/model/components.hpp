#pragma once

#include <precept/rules/model/table.hpp>

namespace precept::detail {

/// Visits the strong components of a directed graph: the largest sets of vertices that all lead to each other. Each
/// comes after all the others that it leads to.
///
/// `successor(vertex, n)` is where a vertex's edge number `n` goes, or -1 past its last edge. `visit(members)` gets a
/// Table<int> of a component's vertices, in the order in which the search met them.
///
/// This is Tarjan's algorithm, on a stack of its own since a chain of vertices may be very long.
template <class Successor, class Visit>
constexpr void each_strong_component(int vertices, Successor successor, Visit visit) {
    struct Mark {
        int place = -1;    // in `open`; -1 until the search meets the vertex
        int lowest = 0;    // the lowest place that it is known to lead to; `vertices` once its component is visited
        int followed = 0;  // how many of its edges are done
        int parent = -1;   // the vertex to go back to
    };
    Table<Mark> marks(vertices);
    Table<int> open;  // met, and in no component yet
    for (int root = 0; root < vertices; ++root) {
        if (marks.data[root].place >= 0) continue;
        for (int vertex = root; vertex >= 0;) {
            Mark& mark = marks.data[vertex];
            if (mark.place < 0) mark.place = mark.lowest = open.push(vertex);
            const int next = successor(vertex, mark.followed);
            if (next < 0) {
                if (mark.lowest == mark.place) {
                    visit(Table<int>::borrow(open.data + mark.place, open.size - mark.place));
                    while (open.size > mark.place) marks.data[open.data[--open.size]].lowest = vertices;
                }
                vertex = mark.parent;
            } else if (marks.data[next].place < 0) {
                // This edge is looked at again when the search comes back.
                marks.data[next].parent = vertex;
                vertex = next;
            } else {
                if (marks.data[next].lowest < mark.lowest) mark.lowest = marks.data[next].lowest;
                ++mark.followed;
            }
        }
    }
}

}  // namespace precept::detail

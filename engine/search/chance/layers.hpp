#pragma once

#include <precept/engine/search/chance/bounds.hpp>
#include <precept/engine/search/chance/branching.hpp>
#include <precept/engine/search/tables/key_table.hpp>

namespace precept::detail {

/// Every vertex that can follow some seeds, parted into layers such that no move leads to a layer of higher number.
/// So a solver can hold the moves of one layer at a time. All positions with one Material are in one layer.
class Layers {
public:
    /// Layers are joined until they have `smallest` vertices. Throws as Branching::branch does.
    Layers(std::span<const Word> seeds, Branching& branching, std::size_t smallest);

    int size() const { return static_cast<int>(keys_.size()); }
    std::uint64_t vertices() const { return vertices_; }

    /// These hold every payoff, and the 0 for endless play.
    Bounds widest() const { return widest_; }

    int layer_of(Word material) const;

    /// The highest layer that has a move to this one, or else this one.
    int last_user(int layer) const { return last_users_[layer]; }

    /// A layer's keys, in no order. It can be asked once.
    Metered<Word> take_keys(int layer) { return std::move(keys_[layer]); }

private:
    /// Moves lead from one material to another. A material's link to itself counts its vertices.
    struct Link {
        Word from = 0;
        Word to = 0;
        std::uint64_t vertices = 0;
    };
    class Lister;

    std::vector<std::uint64_t> form_layers(const std::vector<Link>& links, std::size_t smallest);

    KeyTable layers_;  // by material, with the layer as the payload; empty if all is one layer
    std::vector<Metered<Word>> keys_;
    std::vector<int> last_users_;
    std::uint64_t vertices_ = 0;
    Bounds widest_;
};

}  // namespace precept::detail

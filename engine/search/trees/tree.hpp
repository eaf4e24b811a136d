#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

namespace precept {

/// A node of a game tree. Its children exist only when asked for, so an infinite tree is an ordinary value.
class TreeNode {
public:
    explicit TreeNode(Position root) : position_(std::move(root)) {}

    const Position& position() const { return position_; }

    /// The move that led here; empty at the root.
    const std::string& move() const { return move_; }

    /// Plies from the root.
    int depth() const { return depth_; }

    /// One for each legal move, sorted by its name.
    std::vector<TreeNode> children() const;

private:
    Position position_;
    std::string move_;
    int depth_ = 0;
};

/// The nodes under a position as a lazy range, depth first, each before its children.
class Tree {
public:
    /// Holds only the path to its node, and the siblings along it.
    class Iterator {
    public:
        using value_type = TreeNode;
        using difference_type = std::ptrdiff_t;

        const TreeNode& operator*() const { return waiting_.back(); }
        const TreeNode* operator->() const { return &waiting_.back(); }
        Iterator& operator++();
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t) const { return waiting_.empty(); }

        /// Moves to the next node that is not under this one.
        void skip_subtree() { waiting_.pop_back(); }

    private:
        Iterator(const TreeNode& root, std::optional<int> depth) : waiting_{root}, depth_(depth) {}
        friend class Tree;

        std::vector<TreeNode> waiting_;  // the current node is last
        std::optional<int> depth_;
    };

    /// With a depth, the tree ends that many plies from the root.
    explicit Tree(Position root, std::optional<int> depth = {}) : root_(std::move(root)), depth_(depth) {}

    const TreeNode& root() const { return root_; }
    Iterator begin() const { return {root_, depth_}; }
    std::default_sentinel_t end() const { return {}; }

private:
    TreeNode root_;
    std::optional<int> depth_;
};

}  // namespace precept

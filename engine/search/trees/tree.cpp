#include <precept/engine/search/trees/tree.hpp>

namespace precept {

std::vector<TreeNode> TreeNode::children() const {
    std::vector<TreeNode> children;
    for (const LegalMove& move : position_.legal_moves()) {
        TreeNode& child = children.emplace_back(move.apply());
        child.move_ = move.name();
        child.depth_ = depth_ + 1;
    }
    return children;
}

Tree::Iterator& Tree::Iterator::operator++() {
    std::vector<TreeNode> children;
    if (!depth_ || waiting_.back().depth() < *depth_) children = waiting_.back().children();
    waiting_.pop_back();
    waiting_.insert(waiting_.end(), std::move_iterator(children.rbegin()), std::move_iterator(children.rend()));
    return *this;
}

}  // namespace precept

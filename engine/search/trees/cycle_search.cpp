#include <precept/engine/search/trees/cycle_search.hpp>

namespace precept::detail {

CycleSearch::CycleSearch(const Position& root, const Keying& keying, Budget& budget)
    : keying_(keying),
      marks_({keying.bits(), 1}, budget),
      stack_(budget),
      line_(budget),
      position_(budget),
      children_(budget) {
    for (const Word word : keying.key_of(words_of(root))) stack_.push_back(word);
}

bool CycleSearch::finds_one(Worker& worker, std::uint64_t positions) {
    const std::size_t words = keying_.words();
    while (!stack_.empty() && positions > 0) {
        const std::size_t top = stack_.size() - words;
        unsigned char& mark = mark_of(&stack_[top]);
        if (!line_.empty() && line_.back() == top) {
            mark = finished;
            line_.pop_back();
        }
        if (mark == finished) {
            stack_.resize(top);
            continue;
        }
        mark = on_the_line;
        line_.push_back(top);
        --positions;

        std::span<const Word> children;
        keying_.expand(worker, {&stack_[top], words}, false, position_, [&](std::size_t, Expansion& expansion) {
            children = keying_.encode(expansion.children, children_);
        });
        for (; !children.empty(); children = children.subspan(words)) {
            const std::size_t slot = marks_.find(children.data(), marks_.shape().hash(children.data()));
            if (slot == KeyTable::absent)
                stack_.insert(stack_.end(), children.begin(), children.begin() + words);
            else if (*marks_.payload(slot) == on_the_line)
                return true;
        }
    }
    return false;
}

unsigned char& CycleSearch::mark_of(const Word* key) {
    marks_.make_room(1);
    return *marks_.payload(marks_.insert(key, marks_.shape().hash(key)).first);
}

}  // namespace precept::detail

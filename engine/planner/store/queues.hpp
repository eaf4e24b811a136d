#pragma once

#include <precept/engine/planner/store/interned.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace precept::detail::planning {

/// The queue of Dijkstra's algorithm. Costs are nearly always small, and those get a bucket each.
class CostQueue {
public:
    using Entry = std::pair<std::int64_t, int>;

    bool empty() const { return in_buckets_ == 0 && heap_.empty(); }

    void push(std::int64_t cost, int item) {
        if (cost < bucket_count) {
            buckets_[cost].push_back(item);
            lowest_ = std::min(lowest_, cost);
            ++in_buckets_;
        } else {
            heap_.emplace_back(cost, item);
            std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
        }
    }

    Entry pop() {
        if (in_buckets_ == 0) {
            std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
            const Entry entry = heap_.back();
            heap_.pop_back();
            return entry;
        }
        while (buckets_[lowest_].empty()) ++lowest_;
        const int item = buckets_[lowest_].back();
        buckets_[lowest_].pop_back();
        --in_buckets_;
        return {lowest_, item};
    }

    void clear() {
        for (; in_buckets_ > 0; ++lowest_) {
            in_buckets_ -= buckets_[lowest_].size();
            buckets_[lowest_].clear();
        }
        lowest_ = bucket_count;
        heap_.clear();
    }

private:
    static constexpr std::int64_t bucket_count = 512;

    std::array<std::vector<int>, bucket_count> buckets_;
    std::int64_t lowest_ = bucket_count;
    std::size_t in_buckets_ = 0;
    std::vector<Entry> heap_;
};

/// What a search has yet to look at: the lowest key first, and among equals the oldest.
template <class Item>
class OpenList {
public:
    using Key = std::pair<std::int64_t, std::int64_t>;

    explicit OpenList(Budget& budget) : buckets_(budget) {}

    bool empty() const { return buckets_.empty(); }
    Key key() const { return buckets_.begin()->first; }
    Item& front() { return buckets_.begin()->second.items[buckets_.begin()->second.taken]; }

    void push(Key key, Item item) {
        buckets_.try_emplace(key, *buckets_.get_allocator().budget).first->second.items.push_back(item);
    }

    void pop() {
        Bucket& bucket = buckets_.begin()->second;
        if (++bucket.taken == bucket.items.size()) buckets_.erase(buckets_.begin());
    }

private:
    struct Bucket {
        explicit Bucket(Budget& budget) : items(budget) {}
        Metered<Item> items;
        std::size_t taken = 0;
    };

    MeteredMap<Key, Bucket> buckets_;
};

/// Hands out items at random: first one of their kinds, each as likely however many it has, then one of that kind.
template <class Item>
class Lottery {
public:
    using Kind = std::pair<int, int>;

    explicit Lottery(Budget& budget) : kinds_(budget), stocked_(budget) {}

    bool empty() const { return stocked_.empty(); }

    void push(Kind kind, Item item) {
        Metered<Item>& items = kinds_.try_emplace(kind, kinds_.get_allocator()).first->second;
        if (items.empty()) stocked_.push_back(&items);
        items.push_back(item);
    }

    /// The item stays in unless pop() follows.
    Item& draw() {
        std::swap(stocked_[below(stocked_.size())], stocked_.back());
        Metered<Item>& items = *stocked_.back();
        std::swap(items[below(items.size())], items.back());
        return items.back();
    }

    void pop() {
        stocked_.back()->pop_back();
        if (stocked_.back()->empty()) stocked_.pop_back();
    }

private:
    // There is no seed, so that a task always gives the same plan.
    std::size_t below(std::size_t limit) { return mix(mix(++draws_, 0), 0) % limit; }

    MeteredMap<Kind, Metered<Item>> kinds_;
    Metered<Metered<Item>*> stocked_;
    std::uint64_t draws_ = 0;
};

}  // namespace precept::detail::planning

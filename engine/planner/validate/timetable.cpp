#include <precept/engine/planner/validate/timetable.hpp>

namespace precept::detail::planning {

std::optional<Timetable::Clash> Timetable::enter(int step, double time, const Addresses& needed,
                                                 const Footprint& effect) {
    const std::pair<Use, const Addresses&> uses[] = {
        {Use::reads, needed},           {Use::reads, effect.tested},        {Use::adds, effect.added},
        {Use::deletes, effect.deleted}, {Use::increases, effect.increased}, {Use::assigns, effect.assigned}};
    for (const auto& [use, facts] : uses)
        for (const Address fact : facts)
            for (const Use other : {Use::reads, Use::adds, Use::deletes, Use::increases, Use::assigns})
                if (const auto user = first_users_.find({time, fact, other});
                    (other != use || use == Use::assigns) && user != first_users_.end())
                    return Clash{fact, use, user->second, other};

    for (const auto& [use, facts] : uses)
        for (const Address fact : facts)
            if (const auto [entry, is_new] = first_users_.try_emplace({time, fact, use}, step); is_new)
                entries_.push_back(entry);
    return std::nullopt;
}

void Timetable::withdraw(int step) {
    for (; !entries_.empty() && entries_.back()->second == step; entries_.pop_back())
        first_users_.erase(entries_.back());
}

}  // namespace precept::detail::planning

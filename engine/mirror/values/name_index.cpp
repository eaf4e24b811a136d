#include <precept/engine/mirror/values/name_index.hpp>

#include <precept/engine/support/text.hpp>

namespace precept::detail {
namespace {

std::optional<int> number_named(const std::unordered_map<std::string, int>& numbers, std::string_view name) {
    const auto found = numbers.find(lowered(name));
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

NameIndex::NameIndex(const Rules& rules) {
    for (Value object = 0; object < rules.objects.size; ++object)
        objects_.try_emplace(lowered(rules.text(rules.objects[object])), object);
    for (int index = 0; index < rules.relations.size; ++index) {
        const Relation& relation = rules.relations[index];
        auto& numbers = relation.kind == Relation::Kind::function ? functions_ : predicates_;
        numbers.try_emplace(lowered(rules.text(relation.name)), index);
    }
}

std::optional<Value> NameIndex::object(std::string_view name) const { return number_named(objects_, name); }

std::optional<int> NameIndex::relation(std::string_view name, Relation::Kind preferred) const {
    const bool wants_function = preferred == Relation::Kind::function;
    const std::optional<int> found = number_named(wants_function ? functions_ : predicates_, name);
    return found ? found : number_named(wants_function ? predicates_ : functions_, name);
}

}  // namespace precept::detail

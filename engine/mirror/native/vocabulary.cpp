#include <precept/engine/mirror/native/vocabulary.hpp>

#include <precept/rules/plain/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace precept::detail {
namespace {

std::string sort_literal(Sort sort) { return fmt::format("precept::detail::Sort{{{}}}", static_cast<int>(sort)); }

std::string relation_members(const Rules& rules) {
    std::vector<std::string> relations;
    std::vector<std::string> arguments;
    std::vector<std::string> places;
    for (const Relation& relation : rules.relations) {
        if (relation.timeless || relation.kind == Relation::Kind::derived) continue;
        const bool is_function = relation.kind == Relation::Kind::function;
        relations.push_back(fmt::format("{{{}, {}, {}, {{{}, {}}}, {}, {}, {}}}",
                                        string_literal(rules.text(relation.name)), is_function, relation.address,
                                        arguments.size(), relation.arguments.count, relation.plane_argument,
                                        relation.width, is_function ? rules.types[relation.value_type].low : 0));
        for (int i = 0; i < relation.arguments.count; ++i) {
            const Argument& argument = rules.arguments[relation.arguments.first + i];
            const Type& type = rules.types[argument.type];
            bool is_plain = true;  // every value is a member, and its place is its distance from the lowest
            for (Value value = type.low; value <= type.high; ++value)
                is_plain = is_plain && rules.place(argument.type, value) == value - type.low;
            arguments.push_back(fmt::format("{{{}, {}, {}, {}, {}}}", sort_literal(type.sort), type.low, type.high,
                                            is_plain ? -1 : std::ssize(places), argument.stride));
            for (Value value = type.low; !is_plain && value <= type.high; ++value)
                places.push_back(std::to_string(rules.place(argument.type, value)));
        }
    }
    return array_member("precept::detail::NativeRelation", "relations", relations) +
           array_member("precept::detail::NativeArgument", "arguments", arguments) +
           array_member("int", "places", places);
}

std::string constant_members(const Rules& rules) {
    std::vector<std::string> constants;
    const auto add = [&](int type, Value value) {
        constants.push_back(fmt::format("{{{}, {}, {}}}", string_literal(view(plain::value_name(rules, type, value))),
                                        sort_literal(rules.types[type].sort), value));
    };
    for (Value object = 0; object < rules.objects.size; ++object) add(Rules::object_type, object);
    for (const int type : {Rules::cell_type, Rules::direction_type})
        for (int n = 0; n < rules.types[type].size; ++n) add(type, rules.member(type, n));
    return array_member("precept::detail::NativeConstant", "constants", constants);
}

}  // namespace

// Octal escapes have a fixed length, so that nothing in the text can run into one or end the string.
std::string string_literal(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
        quoted += is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
        if (letter == '\n') quoted += "\"\n\"";
    }
    return quoted + '"';
}

std::string array_member(std::string_view type, std::string_view name, const std::vector<std::string>& items) {
    return fmt::format("static constexpr std::array<{}, {}> {} = {{{{{}}}}};\n", type, items.size(), name,
                       fmt::join(items, ", "));
}

std::string vocabulary_members(const Rules& rules) {
    std::vector<std::string> actions;
    std::vector<std::string> parameters;
    std::vector<std::string> first_parameters = {"0"};
    for (const Action& action : rules.actions) {
        actions.push_back(string_literal(rules.text(action.name)));
        for (int slot = 0; slot < action.parameters.count; ++slot)
            parameters.push_back(string_literal(rules.text(rules.nodes[action.parameters.first + slot].name)));
        first_parameters.push_back(std::to_string(parameters.size()));
    }
    return fmt::format("static constexpr int width = {}, height = {}, plane_words = {};\n", rules.board.width,
                       rules.board.height, rules.board.words) +
           relation_members(rules) + constant_members(rules) + array_member("std::string_view", "actions", actions) +
           array_member("std::string_view", "parameters", parameters) +
           array_member("int", "first_parameters", first_parameters);
}

}  // namespace precept::detail

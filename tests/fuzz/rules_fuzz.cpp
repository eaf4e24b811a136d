// Reads any bytes as a game. It must load or throw an InputError. A game that loads must load again from its printed
// form.

#include <precept/engine/io/language/load.hpp>
#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/rules/model/error.hpp>

#include <cstdint>
#include <cstdlib>
#include <optional>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept::detail;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    std::optional<Rules> rules;
    try {
        rules = load_rules(text, "game");
    } catch (const precept::InputError&) {
        return 0;
    }
    const Rules again = load_rules(print_syntax(read_syntax(text, "game")), "printed");
    if (again.start != rules->start || again.nodes.size != rules->nodes.size) std::abort();
    return 0;
}

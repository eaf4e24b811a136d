// Reads any bytes as a game and as a planning task. Either must load or throw an InputError, and a game that loads must
// load again from its printed form.

#include <precept/engine/io/language/load.hpp>
#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/rules/model/error.hpp>

#include <cstdint>
#include <cstdlib>
#include <optional>

namespace {

using namespace precept::detail;

template <class Load>
std::optional<Rules> if_it_loads(Load load) {
    try {
        return load();
    } catch (const precept::InputError&) {
        return std::nullopt;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    if_it_loads([&] { return load_task({"domain", text}, {"problem", ""}); });
    const auto rules = if_it_loads([&] { return load_rules(text, "game"); });
    if (!rules) return 0;
    const Rules again = load_rules(print_syntax(read_syntax(text, "game")), "printed");
    if (again.start != rules->start || again.nodes.size != rules->nodes.size) std::abort();
    return 0;
}

// CI runs this with each of the two files behind host.hpp.
#include <doctest/doctest.h>

#include <precept/engine/support/host.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <string>

namespace host = precept::detail::host;

TEST_CASE("the host has cores and memory") {
    CHECK(host::cores() >= 1);
    CHECK(host::available_memory() > std::size_t{16} << 20);
}

TEST_CASE("a table is all zeros, and counts as resident once it is written") {
    for (const std::size_t bytes : {std::size_t{40'001}, (std::size_t{64} << 20) + 1}) {
        char* const table = static_cast<char*>(host::map_table(bytes));
        REQUIRE(table != nullptr);
        CHECK(std::string_view(table, bytes).find_first_not_of('\0') == std::string_view::npos);
        std::fill_n(table, bytes, 'x');
        CHECK(host::resident_memory() >= bytes);
        CHECK(host::resident_memory() < bytes + (std::size_t{1} << 30));
        CHECK(munmap(table, bytes) == 0);
    }
    CHECK(host::map_table(std::size_t{1} << 62) == nullptr);
}

TEST_CASE("a file with no name, where there are such, can be given one") {
    const auto path = std::filesystem::temp_directory_path() / ("precept-host-" + std::to_string(getpid()));
    const int file = host::open_unnamed_file(path.parent_path().c_str(), 0600);
    CHECK(host::name_file(file, path.c_str()) == (file >= 0));
    CHECK(std::filesystem::remove(path) == (file >= 0));
    if (file >= 0) close(file);
}

#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>

/// A new folder that is removed with all that it holds.
class Scratch {
public:
    Scratch() {
        if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
    }
    Scratch(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    std::string path(const std::string& name = "") const { return folder_ + "/" + name; }

    /// Makes any folders that `name` has. Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        std::ofstream(path(name), std::ios::binary) << bytes;
        return path(name);
    }

    std::string read(const std::string& name) const {
        std::ifstream file(path(name), std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    std::ptrdiff_t count_files() const { return std::distance(std::filesystem::directory_iterator(folder_), {}); }

private:
    std::string folder_ = std::filesystem::temp_directory_path() / "precept-test-XXXXXX";
};

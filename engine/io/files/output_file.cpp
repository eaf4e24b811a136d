#include <precept/engine/io/files/files.hpp>

#include <precept/engine/support/host.hpp>
#include <precept/rules/model/error.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace precept::detail {

struct OutputFile::State {
    static constexpr std::size_t buffer_bytes = std::size_t{1} << 16;
    static constexpr mode_t new_file_mode = 0666;
    static constexpr int most_links = 40;

    std::string name;              // for messages
    std::filesystem::path target;  // empty when writing directly
    std::filesystem::path draft;   // the text's name until it is whole, once it has one
    int descriptor = -1;
    std::string buffer;

    ~State() {
        if (descriptor >= 0) close(descriptor);
        if (!draft.empty()) unlink(draft.c_str());
    }

    void require(bool success) const {
        const int error = errno;
        if (!success)
            throw InputError(fmt::format("cannot write {}: {}", name, std::generic_category().message(error)));
    }

    /// A rename would replace a symbolic link, where the user means the file that it points to.
    void aim_at(const std::string& path) {
        std::error_code ignored;
        target = std::filesystem::absolute(path, ignored);
        for (int i = 0; i < most_links && std::filesystem::is_symlink(target, ignored); ++i)
            target = target.parent_path() / std::filesystem::read_symlink(target, ignored);
    }

    /// Gives the draft a name beside the target. `create` makes the file of that name, and fails if there is one.
    template <class Create>
    void name_draft(Create create) {
        static std::atomic<unsigned> serial = 0;
        while (draft.empty()) {
            const auto candidate = target.parent_path() / fmt::format(".precept-{}-{}.tmp", getpid(), serial++);
            if (create(candidate.c_str()))
                draft = candidate;
            else
                require(errno == EEXIST);
        }
    }

    /// The draft has no name, if the system allows that.
    void open_draft() {
        descriptor = host::open_unnamed_file(target.parent_path().c_str(), new_file_mode);
        if (descriptor >= 0) return;
        name_draft([this](const char* path) {
            descriptor = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, new_file_mode);
            return descriptor >= 0;
        });
    }

    void flush() {
        for (std::string_view rest = buffer; !rest.empty();) {
            const ssize_t count = ::write(descriptor, rest.data(), rest.size());
            require(count >= 0 || errno == EINTR);
            if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
        }
        buffer.clear();
    }
};

OutputFile::OutputFile(const std::string& path) : state_(std::make_unique<State>()) {
    if (path.empty()) throw InputError("cannot write a file whose name is empty");
    State& state = *state_;
    state.name = printable(path);
    struct stat old = {};
    const bool exists = stat(path.c_str(), &old) == 0;
    state.require(exists || errno == ENOENT);
    if (exists && !S_ISREG(old.st_mode)) {
        state.descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
        state.require(state.descriptor >= 0);
        return;
    }
    state.require(!exists || access(path.c_str(), W_OK) == 0);
    state.aim_at(path);
    state.open_draft();
    if (exists) fchmod(state.descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view text) {
    state_->buffer += text;
    if (state_->buffer.size() >= State::buffer_bytes) state_->flush();
}

void OutputFile::commit() {
    State& state = *state_;
    state.flush();
    if (state.target.empty()) return;
    // Some file systems report a full disk only now.
    state.require(fsync(state.descriptor) == 0 || errno == EINVAL);
    state.name_draft([&state](const char* path) { return host::name_file(state.descriptor, path); });
    state.require(rename(state.draft.c_str(), state.target.c_str()) == 0);
    state.draft.clear();
    state.target.clear();
}

void require_writable(const std::string& path) {
    // To open a pipe and close it again would tell its reader that the text is over.
    std::error_code ignored;
    if (!std::filesystem::is_other(path, ignored)) const OutputFile trial(path);
}

void write_text(const std::string& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

}  // namespace precept::detail

#include "web/switchboard.hpp"

#include "web/api.hpp"
#include "web/arrival.hpp"

#include <precept/engine/support/thread_pool.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <list>
#include <system_error>
#include <tuple>
#include <vector>

namespace precept::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_connections = 256;

/// How long a client has to send its request, and then to take the response.
constexpr std::chrono::seconds patience(10);

/// How often the deadlines are looked at while any connection is open.
constexpr int milliseconds_a_round = 100;

std::string refusal_response(int status, std::string_view phrase, std::string_view message) {
    const std::string body = Reply::error(status, message).body;
    return fmt::format(
        "HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{}", status,
        phrase, body.size(), body);
}

bool must_try_later() { return errno == EAGAIN || errno == EINTR; }

/// Also keeps it from any program that this one starts.
bool make_nonblocking(int descriptor) {
    return fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 && fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0;
}

/// One client's socket, which never blocks.
class Connection {
public:
    /// Closing with bytes unread resets a connection, and the response could be lost: hence `draining`.
    enum class Stage { receiving, received, answering, sending, draining, ended };

    explicit Connection(int socket) : socket_(socket) {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { close(socket_); }

    Stage stage() const { return stage_; }
    bool is_owed_nothing() const { return stage_ == Stage::receiving || stage_ == Stage::draining; }

    pollfd awaited() const {
        return {waits_for_client() ? socket_ : -1, static_cast<short>(stage_ == Stage::sending ? POLLOUT : POLLIN), 0};
    }

    /// Does all that can be done without waiting.
    void advance() {
        if (stage_ == Stage::receiving) receive();
        if (stage_ == Stage::sending) send_some();
        if (stage_ == Stage::draining && !read_some()) stage_ = Stage::ended;
        if (!waits_for_client() || Clock::now() < deadline_) return;
        if (stage_ == Stage::receiving && arrival_.has_begun())
            begin_sending(refusal_response(408, "Request Timeout",
                                           fmt::format("a request must arrive within {} seconds", patience.count())));
        else
            stage_ = Stage::ended;
    }

    /// From this call until `answer` has ended, the connection belongs to the thread that answers.
    void hand_over() { stage_ = Stage::answering; }

    void answer(const Respond& respond) noexcept {
        try {
            begin_sending(respond(arrival_.text()));
        } catch (const std::exception&) {
            begin_sending("");  // there is no memory left to say so
        }
    }

private:
    bool waits_for_client() const { return stage_ != Stage::received && stage_ != Stage::answering; }

    /// Empty if nothing has come yet, and none if nothing ever will.
    std::optional<std::string_view> read_some() {
        const ssize_t count = recv(socket_, buffer_.data(), buffer_.size(), 0);
        if (count > 0) return std::string_view(buffer_.data(), count);
        return count < 0 && must_try_later() ? std::optional(std::string_view()) : std::nullopt;
    }

    void receive() {
        std::optional<std::string_view> bytes;
        while (!arrival_.is_whole() && !arrival_.has_oversized_head() && (bytes = read_some()) && !bytes->empty())
            arrival_.add(*bytes);
        if (arrival_.has_oversized_head()) {
            begin_sending(refusal_response(431, "Request Header Fields Too Large",
                                           fmt::format("a request's headers may have at most {} bytes", largest_head)));
        } else if (arrival_.is_whole() || !bytes) {
            stage_ = arrival_.has_begun() ? Stage::received : Stage::ended;
        } else if (arrival_.take_wish_to_continue()) {
            constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
            send(socket_, go_on.data(), go_on.size(), MSG_NOSIGNAL);
        }
    }

    void begin_sending(std::string response) {
        response_ = std::move(response);
        deadline_ = Clock::now() + patience;
        stage_ = Stage::sending;
    }

    void send_some() {
        const ssize_t count = send(socket_, response_.data() + sent_, response_.size() - sent_, MSG_NOSIGNAL);
        if (count > 0) sent_ += count;
        if (count < 0 && !must_try_later()) {
            stage_ = Stage::ended;
        } else if (sent_ == response_.size()) {
            shutdown(socket_, SHUT_WR);
            stage_ = Stage::draining;
        }
    }

    int socket_;
    std::atomic<Stage> stage_ = Stage::receiving;
    Clock::time_point deadline_ = Clock::now() + patience;
    std::array<char, 16 << 10> buffer_ = {};
    Arrival arrival_;
    std::string response_;
    std::size_t sent_ = 0;
};

class Switchboard {
public:
    Switchboard(int listener, const Respond& respond) : listener_(listener), respond_(respond) {
        if (pipe(bell_) != 0 || !std::ranges::all_of(bell_, make_nonblocking) || !make_nonblocking(listener))
            throw std::system_error(errno, std::generic_category(), "cannot wait for connections");
    }

    void do_round() {
        wait();
        for (Connection& connection : connections_) {
            connection.advance();
            if (connection.stage() == Connection::Stage::received) answer(connection);
        }
        connections_.remove_if([](const Connection& each) { return each.stage() == Connection::Stage::ended; });
        admit();
    }

private:
    void wait() {
        std::vector<pollfd> awaited = {{bell_[0], POLLIN, 0}, {is_full_ ? -1 : listener_, POLLIN, 0}};
        for (const Connection& connection : connections_)
            if (const pollfd socket = connection.awaited(); socket.fd >= 0) awaited.push_back(socket);
        poll(awaited.data(), awaited.size(), connections_.empty() && !is_full_ ? -1 : milliseconds_a_round);
        char rings[most_connections];
        std::ignore = read(bell_[0], rings, sizeof rings);
    }

    void answer(Connection& connection) {
        connection.hand_over();
        pool_.add([this, &connection] {
            connection.answer(respond_);
            std::ignore = write(bell_[1], "!", 1);
        });
        if (pool_.size() == 0) pool_.finish();
    }

    /// Takes one new connection. If there is no room, the oldest one that is owed no response makes way.
    void admit() {
        is_full_ = false;
        if (pollfd caller = {listener_, POLLIN, 0}; poll(&caller, 1, 0) != 1) return;
        if (connections_.size() < most_connections) {
            if (const int socket = accept(listener_, nullptr, nullptr); socket >= 0) {
                connections_.emplace_back(socket);
                if (!make_nonblocking(socket)) connections_.pop_back();
                return;
            }
            if (must_try_later() || errno == ECONNABORTED) return;
        }
        const auto oldest = std::ranges::find_if(connections_, &Connection::is_owed_nothing);
        is_full_ = oldest == connections_.end();
        if (!is_full_) connections_.erase(oldest);
    }

    int listener_;
    const Respond& respond_;
    int bell_[2] = {};  // a pipe, which gets a byte when a response is ready
    bool is_full_ = false;
    std::list<Connection> connections_;
    detail::ThreadPool pool_{most_questions_at_once};
};

}  // namespace

void run_switchboard(int listener, const Respond& respond) {
    Switchboard switchboard(listener, respond);
    while (true) switchboard.do_round();
}

}  // namespace precept::cli

#include "web/server.hpp"

#include "web/page.hpp"

#include <precept/engine/support/text.hpp>

#include <httplib.h>

#include <array>
#include <chrono>

namespace precept::cli {
namespace {

constexpr const char* loopback_address = "127.0.0.1";
constexpr std::size_t server_threads = 8;  // a browser keeps up to six connections
constexpr std::size_t largest_head = 64 << 10;
constexpr std::chrono::seconds longest_wait_for_request(10);

/// A connection that runs dry after a request's worth of bytes or time. httplib bounds a body, but would read headers
/// for ever.
class BoundedStream : public httplib::Stream {
public:
    explicit BoundedStream(httplib::Stream& inner) : inner_(inner) {}

    void allow(std::size_t bytes) { left_ = bytes; }

    ssize_t read(char* into, std::size_t size) override {
        if (left_ == 0 || std::chrono::steady_clock::now() > deadline_) return -1;
        const ssize_t count = inner_.read(into, std::min(size, left_));
        if (count > 0) left_ -= static_cast<std::size_t>(count);
        return count;
    }

    ssize_t write(const char* from, std::size_t size) override { return inner_.write(from, size); }
    bool is_readable() const override { return inner_.is_readable(); }
    bool is_writable() const override { return inner_.is_writable(); }
    void get_remote_ip_and_port(std::string& ip, int& port) const override { inner_.get_remote_ip_and_port(ip, port); }
    void get_local_ip_and_port(std::string& ip, int& port) const override { inner_.get_local_ip_and_port(ip, port); }
    socket_t socket() const override { return inner_.socket(); }

private:
    httplib::Stream& inner_;
    std::size_t left_ = largest_head;
    std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + longest_wait_for_request;
};

void send_reply(httplib::Response& response, const Reply& reply) {
    response.status = reply.status;
    response.set_content(reply.body, "application/json");
}

const char* media_type_of(std::string_view name) {
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

/// Any port will do, so that the server can be reached through a tunnel: it is the name that DNS rebinding abuses.
bool is_loopback_host(std::string_view host) {
    const std::size_t colon = std::min(host.find(':'), host.size());
    const std::string_view name = host.substr(0, colon);
    const bool has_plain_port = host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
    return has_plain_port && (name == loopback_address || name == "localhost");
}

/// Why a request is turned away before its body is read, if it is.
std::optional<Reply> objection_to(const httplib::Request& request) {
    const std::string host = detail::lowered(request.get_header_value("Host"));
    if (request.get_header_value_count("Host") != 1 || !is_loopback_host(host))
        return Reply::error(403, "this server answers only to 127.0.0.1 and localhost");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
        return Reply::error(403, "this server answers only its own page");
    if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
    if (request.method != "POST") return Reply::error(405, "only GET and POST are answered");

    // Another site's form cannot send this type.
    if (!request.get_header_value("Content-Type").starts_with("application/json"))
        return Reply::error(415, "a question must be sent as application/json");
    if (request.has_header("Content-Encoding")) return Reply::error(415, "a question must not be compressed");
    if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding"))
        return Reply::error(411, "a question must state its length");
    const std::optional<int> length = detail::integer_in(request.get_header_value("Content-Length"));
    if (!length || static_cast<std::size_t>(*length) > largest_question)
        return Reply::error(413, "a question may have at most " + std::to_string(largest_question) + " bytes");
    return std::nullopt;
}

}  // namespace

class WebServer::Http : public httplib::Server {
public:
    explicit Http(const ServeOptions& options) : api_(options) {
        new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
        set_tcp_nodelay(true);
        // The default would also let a second program listen on the same port.
        set_socket_options([](socket_t listener) {
            const int yes = 1;
            setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        set_default_headers({{"Content-Security-Policy",
                              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                              "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                              "require-trusted-types-for 'script'"},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Cross-Origin-Resource-Policy", "same-origin"},
                             {"Cache-Control", "no-store"}});
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            return answer_from_head(request, response) ? HandlerResponse::Handled : HandlerResponse::Unhandled;
        });
        Post(R"(/api/(\w{1,20}))", [this](const httplib::Request& request, httplib::Response& response) {
            send_reply(response, api_.answer(request.matches.str(1), request.body));
        });
    }

    /// httplib listens with a backlog of five, and a page asks for all its files at once.
    void widen_backlog() { ::listen(svr_sock_, SOMAXCONN); }

private:
    /// Answers everything but a well-formed POST. A path is only ever compared with the embedded names.
    bool answer_from_head(const httplib::Request& request, httplib::Response& response) {
        std::optional<Reply> reply = objection_to(request);
        if (!reply && request.method == "POST") return false;
        if (!reply && request.path == "/api/games") reply = api_.list_games();
        for (const PageFile& file : page_files()) {
            if (reply || (request.path == "/" ? "/index.html" : request.path) != "/" + std::string(file.name)) continue;
            response.set_content(file.text.data(), file.text.size(), media_type_of(file.name));
            return true;
        }
        send_reply(response, reply.value_or(Reply::error(404, "there is no such page")));
        return true;
    }

    /// Later versions of httplib also want the two addresses, which nothing here reads.
    template <class Prepare>
    bool process_one_request(httplib::Stream& stream, Prepare prepare) {
        bool closed = false;
        if constexpr (requires { this->process_request(stream, true, closed, prepare); })
            return process_request(stream, true, closed, prepare);
        else
            return process_request(stream, loopback_address, 0, loopback_address, 0, true, closed, prepare);
    }

    /// One request a connection: were it kept open, the unread body of a refused request would be taken for the next.
    bool process_and_close_socket(socket_t connection) override {
        const auto serve = [&](httplib::Stream& stream) {
            BoundedStream bounded(stream);
            const bool answered = process_one_request(bounded, [&](httplib::Request& request) {
                bounded.allow(2 * largest_question);
                // Neither is of use on loopback, and both let a small request cause much work.
                request.ranges.clear();
                request.headers.erase("Accept-Encoding");
            });
            // Closing with bytes unread resets the connection, and the answer could be lost.
            shutdown(connection, SHUT_WR);
            for (std::array<char, 4096> unread; answered && bounded.read(unread.data(), unread.size()) > 0;) {
            }
            return answered;
        };
        const bool served =
            httplib::detail::process_client_socket(connection, read_timeout_sec_, 0, write_timeout_sec_, 0, serve);
        close(connection);
        return served;
    }

    WebApi api_;
};

WebServer::WebServer(const ServeOptions& options) : http_(std::make_unique<Http>(options)) {}
WebServer::~WebServer() = default;

std::optional<int> WebServer::bind(int port) {
    if (port == 0)
        port = http_->bind_to_any_port(loopback_address);
    else if (!http_->bind_to_port(loopback_address, port))
        port = -1;
    if (port < 0) return std::nullopt;
    http_->widen_backlog();
    return port;
}

void WebServer::run() { http_->listen_after_bind(); }

}  // namespace precept::cli

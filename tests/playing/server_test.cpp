#include "running.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <list>

namespace {

/// A connection to a port of this machine.
class Client {
public:
    explicit Client(int port) {
        sockaddr_in address = {};
        address.sin_family = AF_INET;
        address.sin_port = htons(static_cast<std::uint16_t>(port));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        REQUIRE(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0);
    }

    Client(const Client&) = delete;
    ~Client() { close(socket_); }

    void say(const std::string& bytes) const { send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    /// What comes next. It is empty once the server has closed the connection.
    std::string hear() const {
        char bytes[4096];
        return {bytes, static_cast<std::size_t>(std::max<ssize_t>(0, read(socket_, bytes, sizeof bytes)))};
    }

    std::string hear_all() const {
        std::string all;
        for (std::string part; !(part = hear()).empty();) all += part;
        return all;
    }

    /// Whether the server has neither answered nor closed the connection.
    bool is_waiting() const {
        pollfd wanted = {socket_, POLLIN, 0};
        return poll(&wanted, 1, 0) == 0;
    }

private:
    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

/// A server of the test's own, on a free port.
class Served {
public:
    explicit Served(const std::vector<std::string>& variables = {}) : program_({"serve", "--port", "0"}, variables) {
        program_.until("http://127.0.0.1:");
        port = std::stoi(program_.until("/"));
        host = "127.0.0.1:" + std::to_string(port);
    }

    /// Sends bytes as they are, and returns all that comes back.
    std::string exchange(const std::string& request) const {
        const Client client(port);
        client.say(request);
        return client.hear_all();
    }

    std::string get(const std::string& path, const std::string& headers = "") const {
        return exchange("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n" + headers + "\r\n");
    }

    std::string post_request(const std::string& body, const std::string& headers = json_type) const {
        return "POST /api/view HTTP/1.1\r\nHost: " + host + "\r\nContent-Length: " + std::to_string(body.size()) +
               "\r\n" + headers + "\r\n" + body;
    }

    std::string post(const std::string& body, const std::string& headers = json_type) const {
        return exchange(post_request(body, headers));
    }

    inline static const std::string json_type = "Content-Type: application/json\r\n";
    int port = 0;
    std::string host;

private:
    Running program_;
};

int status_in(const std::string& response) { return response.size() > 12 ? std::stoi(response.substr(9, 3)) : 0; }

const std::string frog_question = R"({"game": "frog", "moves": []})";

}  // namespace

TEST_CASE("the page is served from the program, under a policy that allows nothing from elsewhere") {
    const Served server;
    const std::string page = server.get("/?game=frog");
    CHECK(page == holding("<title>Precept</title>"));
    CHECK(page == holding("Content-Security-Policy: default-src 'none'; script-src 'self';"));
    CHECK(server.get("/main.js") == holding("Content-Type: text/javascript"));
    CHECK(server.post(frog_question) == holding("a1a2"));
    for (const char* path : {"/CMakeLists.txt", "/../page/main.js", "/games/nim.pddl"})
        CHECK(status_in(server.get(path)) == 404);
}

TEST_CASE("the server listens on loopback alone, and shares its port with nobody") {
    const Served server;
    char port[8];
    std::snprintf(port, sizeof port, ":%04X", server.port);
    std::vector<std::string> listening;
    std::ifstream sockets("/proc/net/tcp");
    for (std::string slot, local, remote, state, rest;
         sockets >> slot >> local >> remote >> state && getline(sockets, rest);)
        if (state == "0A" && local.ends_with(port)) listening.push_back(local.substr(0, 8));
    CHECK(listening == std::vector<std::string>{"0100007F"});

    Running second({"serve", "--port", std::to_string(server.port)});
    second.until("in use");
    CHECK(second.status() == 2);
}

TEST_CASE("a setting with no game is not dropped in silence") {
    Running server({"serve", "--port", "0", "--set", "size=5"});
    server.until("GAME");
    CHECK(server.status() == 2);
}

TEST_CASE("a foreign Host or Origin is refused") {
    const Served server;
    const auto with_host = [&](const std::string& host) {
        return status_in(server.exchange("GET / HTTP/1.1\r\nHost: " + host + "\r\n\r\n"));
    };
    CHECK(with_host("localhost:" + std::to_string(server.port)) == 200);
    for (const char* host : {"other.test", "localhost.other.test", "127.0.0.1:1@other.test", ""})
        CHECK(with_host(host) == 403);

    const auto with_origin = [&](const std::string& origin) {
        return status_in(server.post(frog_question, Served::json_type + "Origin: " + origin + "\r\n"));
    };
    CHECK(with_origin("http://" + server.host) == 200);
    for (const char* origin : {"http://other.test", "http://127.0.0.1:1", "null"}) CHECK(with_origin(origin) == 403);
    CHECK(status_in(server.post(frog_question, "Content-Type: text/plain\r\n")) == 415);
}

TEST_CASE("the body of a refused request is not taken for another request") {
    const Served server;
    const std::string response = server.post(server.post_request(frog_question), "Origin: http://other.test\r\n");
    CHECK(status_in(response) == 403);
    CHECK(response.find("a1a2") == std::string::npos);
}

TEST_CASE("a request's size is bounded however it is sent, and the server lives on") {
    const Served server;
    CHECK(status_in(server.post(frog_question + std::string(1 << 20, ' '))) == 413);
    // Later versions of httplib refuse this themselves, since it also states a length.
    const int chunked = status_in(server.post(frog_question, Served::json_type + "Transfer-Encoding: chunked\r\n"));
    CHECK((chunked == 411 || chunked == 400));
    CHECK(status_in(server.post(frog_question, Served::json_type + "Content-Encoding: gzip\r\n")) == 415);

    std::string headers;
    std::string ranges = "Range: bytes=0-";
    for (int i = 0; i < 10'000; ++i) headers += "Padding: more\r\n";
    for (int i = 0; i < 2'000; ++i) ranges += ",0-";
    CHECK(status_in(server.get("/", headers)) == 431);
    CHECK(server.get("/", ranges + "\r\n") == server.get("/"));
    CHECK(status_in(server.get("/" + std::string(8'000, 'a'))) == 404);
    CHECK(status_in(server.exchange("nonsense\r\n\r\n")) == 400);
    CHECK(status_in(server.post(frog_question)) == 200);
}

TEST_CASE("the limits on a request's size are those of the manual, to the byte") {
    const Served server;
    const std::string host = "Host: " + server.host + "\r\n";
    const auto padded = [](const std::string& before, const std::string& after, std::size_t bytes) {
        return before + std::string(bytes - before.size() - after.size(), 'a') + after;
    };
    for (const int excess : {0, 1}) {
        const std::string head = padded("GET / HTTP/1.1\r\n" + host + "Cookie: ", "\r\n\r\n", (64 << 10) + excess);
        CHECK(status_in(server.exchange(head)) == (excess == 0 ? 200 : 431));
        // Some versions of httplib limit the whole first line, and some only the address in it.
        const std::string first_line = excess == 0 ? padded("GET /?a=", " HTTP/1.1\r\n", 8 << 10)
                                                   : "GET " + padded("/?a=", "", (8 << 10) + excess) + " HTTP/1.1\r\n";
        CHECK(status_in(server.exchange(first_line + host + "\r\n")) == (excess == 0 ? 200 : 414));
        const std::string type = padded("Content-Type: application/json; a=", "\r\n", (8 << 10) + excess);
        CHECK(status_in(server.post(frog_question, type)) == (excess == 0 ? 200 : 400));
        const std::string blanks((1 << 20) + excess - frog_question.size(), ' ');
        CHECK(status_in(server.post(frog_question + blanks)) == (excess == 0 ? 200 : 413));
    }
}

TEST_CASE("a request has ten seconds to arrive, however it pauses") {
    const Served server;
    const std::string request = server.post_request(frog_question);
    const Client slow(server.port);
    const Client stuck(server.port);
    const Client idle(server.port);
    slow.say(request.substr(0, 30));
    stuck.say(request.substr(0, request.size() - 1));
    sleep(6);
    slow.say(request.substr(30));
    CHECK(status_in(slow.hear_all()) == 200);
    CHECK(status_in(stuck.hear_all()) == 408);
    CHECK(idle.hear_all() == "");
}

TEST_CASE("a client that waits to be asked for the body is asked") {
    const Served server;
    const std::string request = server.post_request(frog_question, Served::json_type + "Expect: 100-continue\r\n");
    const Client client(server.port);
    client.say(request.substr(0, request.size() - frog_question.size()));
    CHECK(status_in(client.hear()) == 100);
    client.say(frog_question);
    CHECK(status_in(client.hear_all()) == 200);
}

TEST_CASE("idle, unfinished and lingering connections hold up no other") {
    std::vector<std::string> variables;
    SUBCASE("with every thread") {}
#if !PRECEPT_IS_EMULATED
    SUBCASE("with one thread to spare") { variables = {"LD_PRELOAD=" FEW_THREADS, "THREADS_TO_SPARE=1"}; }
    SUBCASE("with none") { variables = {"LD_PRELOAD=" FEW_THREADS, "THREADS_TO_SPARE=0"}; }
#endif
    const Served server(variables);
    const std::string request = server.post_request(frog_question);
    std::list<Client> others;
    for (int i = 0; i < 20; ++i) {
        others.emplace_back(server.port);
        others.emplace_back(server.port).say(request.substr(0, request.size() - 1));
        others.emplace_back(server.port).say(request);
    }
    CHECK(status_in(server.post(frog_question)) == 200);
    // The answer did not have to wait for them to time out.
    CHECK(others.front().is_waiting());

    for (int i = 0; i < 300; ++i) others.emplace_back(server.port);
    CHECK(status_in(server.post(frog_question)) == 200);
    CHECK_FALSE(others.front().is_waiting());
    CHECK(others.back().is_waiting());
}

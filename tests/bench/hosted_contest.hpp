// This file defines a made-up contest, a real `grader serve` that hosts it, and the browsers that visit it.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <mutex>

#include "support/http_client.hpp"

namespace bench {

inline constexpr std::size_t contest_teams = 1000;
inline constexpr std::size_t contest_problems = 10;

/// A team's id is also the name of its account.
std::string team_id(std::size_t team);
std::string problem_id(std::size_t problem);

/// Returns the text between the first `from` and the next `to`, or an empty string if there is no `from`.
std::string_view text_between(std::string_view text, std::string_view from, std::string_view to);

/// Counts errors and keeps the first message. Many threads may use this class at once.
class Errors {
public:
    void add(const std::string& what);
    /// Runs `work`, and counts an exception from it as one error.
    void attempt(const std::function<void()>& work);

    std::size_t count() const;
    std::string first() const;

private:
    mutable std::mutex mutex_;
    std::size_t count_ = 0;
    std::string first_;
};

/// Writes a package that asks for the sum of two numbers. `problem` tells it from the others.
void write_sum_package(const std::filesystem::path& folder, std::size_t problem,
                       std::size_t secret_tests = 2);
/// Writes a contest of such problems. An admin must still start its clock.
void write_contest(const std::filesystem::path& folder);

class ServerProcess {
public:
    /// Starts `grader serve`, and waits until it listens.
    explicit ServerProcess(const std::filesystem::path& folder, const std::vector<std::string>& flags = {},
                           std::uint16_t port = 0);
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;
    ~ServerProcess();

    std::uint16_t port() const { return port_; }
    double peak_megabytes() const;
    /// Stops the server, and returns whether it exited with 0.
    bool stop(int signal = SIGTERM);

private:
    pid_t pid_ = 0;
    std::uint16_t port_ = 0;
};

/// A visitor acts as one browser. Each function throws if the server's response is not the expected one.
class Visitor : public grader::testing::HttpClient {
public:
    explicit Visitor(std::uint16_t port);

    std::string page(const std::string& path, const grader::server::http::Fields& headers = {});
    /// Fetches a page and keeps its form token for later calls of send().
    void open_form(const std::string& path);
    /// Posts a form, and returns the path to which the server redirects.
    std::string send(const std::string& path, grader::server::http::Fields fields,
                     const std::vector<grader::server::http::Upload>& uploads = {});
    /// Logs in. The login form must have been opened with open_form().
    void log_in(const std::string& username);

private:
    std::string token_;
};

}  // namespace bench

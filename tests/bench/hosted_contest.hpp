// A made-up contest, a real `grader serve` that hosts it, and its visitors.
#pragma once

#include <sys/types.h>

#include <mutex>

#include "support/http_client.hpp"

namespace bench {

inline constexpr std::size_t contest_teams = 1000;
inline constexpr std::size_t contest_problems = 10;

/// Also its account's name.
std::string team_id(std::size_t team);
std::string problem_id(std::size_t problem);

/// What stands after the first `from`, up to `to`; empty if there is no `from`.
std::string_view text_between(std::string_view text, std::string_view from, std::string_view to);

/// What went wrong. Safe to use from many threads.
class Errors {
public:
    void add(const std::string& what);
    /// Counts an exception as one error.
    void attempt(const std::function<void()>& work);

    std::size_t count() const;
    std::string first() const;

private:
    mutable std::mutex mutex_;
    std::size_t count_ = 0;
    std::string first_;
};

/// Every problem asks for the sum of two numbers. An admin has yet to start it.
class HostedContest {
public:
    /// Writes the contest into `folder`, and waits until it is served.
    explicit HostedContest(const std::filesystem::path& folder);
    HostedContest(const HostedContest&) = delete;
    HostedContest& operator=(const HostedContest&) = delete;
    ~HostedContest();

    std::uint16_t port() const { return port_; }
    double peak_megabytes() const;
    /// Whether it ended well.
    bool stop();

private:
    pid_t pid_ = 0;
    std::uint16_t port_ = 0;
};

/// One browser. Any answer but the expected one throws.
class Visitor : public grader::testing::HttpClient {
public:
    explicit Visitor(std::uint16_t port);

    std::string page(const std::string& path, const grader::server::http::Fields& headers = {});
    /// Takes the token for the forms that follow from this page.
    void open_form(const std::string& path);
    /// Gives the path that it leads to.
    std::string send(const std::string& path, grader::server::http::Fields fields,
                     const std::vector<grader::server::http::Upload>& uploads = {});
    /// From the login form, which must be open.
    void log_in(const std::string& username);

private:
    std::string token_;
};

}  // namespace bench

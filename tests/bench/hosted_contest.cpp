#include "hosted_contest.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <thread>

#include "base/files.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {

void write_sum_package(const std::filesystem::path& folder, std::size_t problem, std::size_t secret_tests) {
    using grader::write_file_atomically;
    write_file_atomically(folder / "problem.yaml",
                          fmt::format("problem_format_version: 2025-09\nname: Sum {0}\n"
                                      "uuid: 0b0f6f0e-51a3-4d0c-9d7e-{0:012}\nlimits:\n  time_limit: 1\n",
                                      problem));
    write_file_atomically(folder / "statement/problem.en.md", "Add two numbers.\n");
    for (std::size_t number = 1; number <= secret_tests + 1; ++number) {
        const std::string test = number == 1 ? "data/sample/1" : fmt::format("data/secret/{}", number - 1);
        write_file_atomically(folder / (test + ".in"), fmt::format("{} {}\n", problem, number));
        write_file_atomically(folder / (test + ".ans"), fmt::format("{}\n", problem + number));
    }
}

void write_contest(const std::filesystem::path& folder) {
    std::string problems;
    for (std::size_t problem = 0; problem < contest_problems; ++problem) {
        write_sum_package(folder / problem_id(problem), problem);
        problems += fmt::format("- {{id: {}, label: {:c}}}\n", problem_id(problem), 'A' + problem);
    }
    std::vector<std::string> teams;
    std::string accounts = "- {id: admin, username: admin, password: admin-password, type: admin}\n";
    for (std::size_t team = 0; team < contest_teams; ++team) {
        teams.push_back(fmt::format(R"({{"id": "{}", "name": "Team number {}"}})", team_id(team), team));
        accounts +=
            fmt::format("- {{id: {0}, username: {0}, password: {0}-password, type: team, team_id: {0}}}\n",
                        team_id(team));
    }
    grader::write_file_atomically(folder / "contest.yaml",
                                  "id: large\nname: Large Contest\nduration: 5:00:00\nlanguages: [c]\n");
    grader::write_file_atomically(folder / "problems.yaml", problems);
    grader::write_file_atomically(folder / "teams.json", "[" + grader::join(teams, ",\n") + "]\n");
    grader::write_file_atomically(folder / "accounts.yaml", accounts, 0600);
}

std::string team_id(std::size_t team) {
    return fmt::format("team{}", team);
}

std::string problem_id(std::size_t problem) {
    return fmt::format("sum{}", problem);
}

std::string_view text_between(std::string_view text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    if (at == std::string_view::npos) return {};
    text.remove_prefix(at + from.size());
    return text.substr(0, text.find(to));
}

void Errors::add(const std::string& what) {
    const std::lock_guard lock(mutex_);
    if (count_++ == 0) first_ = what;
}

void Errors::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        add(error.what());
    }
}

std::size_t Errors::count() const {
    const std::lock_guard lock(mutex_);
    return count_;
}

std::string Errors::first() const {
    const std::lock_guard lock(mutex_);
    return first_;
}

ServerProcess::ServerProcess(const std::filesystem::path& folder, const std::vector<std::string>& flags,
                             std::uint16_t port) {
    const std::filesystem::path output = folder.parent_path() / "greeting.json";
    std::vector<std::string> command = {
        built_program("grader"), "serve", folder, "--json", "--listen", fmt::format("127.0.0.1:{}", port)};
    command.insert(command.end(), flags.begin(), flags.end());
    pid_ = start(command, "/dev/null", output);
    while (!grader::read_file(output).ends_with("}\n")) {
        if (::waitpid(pid_, nullptr, WNOHANG) != 0) throw std::runtime_error("grader serve did not start");
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    const std::string digits(text_between(grader::read_file(output), "127.0.0.1:", "/"));
    port_ = static_cast<std::uint16_t>(std::stoi(digits));
}

ServerProcess::~ServerProcess() {
    if (pid_ != 0) stop();
}

double ServerProcess::peak_megabytes() const {
    return peak_memory_of(std::to_string(pid_));
}

bool ServerProcess::stop(int signal) {
    int status = -1;
    ::kill(pid_, signal);
    ::waitpid(std::exchange(pid_, 0), &status, 0);
    return status == 0;
}

// The last team to log in waits until all other passwords are hashed. Browsers also wait for five minutes.
Visitor::Visitor(std::uint16_t port) : HttpClient(port, {.patience = std::chrono::minutes(5)}) {}

std::string Visitor::page(const std::string& path, const grader::server::http::Fields& headers) {
    grader::testing::HttpAnswer answer = get(path, headers);
    if (answer.status != 200) throw std::runtime_error(fmt::format("GET {} gave {}", path, answer.status));
    return std::move(answer.body);
}

void Visitor::open_form(const std::string& path) {
    token_ = text_between(page(path), R"(name="csrf" value=")", "\"");
}

std::string Visitor::send(const std::string& path, grader::server::http::Fields fields,
                          const std::vector<grader::server::http::Upload>& uploads) {
    fields.emplace_back("csrf", token_);
    const grader::testing::HttpAnswer answer =
        post(path, uploads.empty() ? grader::testing::url_encoded(fields)
                                   : grader::testing::multipart(fields, uploads));
    if (answer.status != 303) throw std::runtime_error(fmt::format("POST {} gave {}", path, answer.status));
    return answer.header("location");
}

void Visitor::log_in(const std::string& username) {
    open_form(send("/login",
                   {{"username", username}, {"password", username + "-password"}, {"next", "/problems"}}));
}

}  // namespace bench

#include "contest_clients.hpp"

#include <fmt/core.h>

#include <latch>
#include <random>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr unsigned senders_at_once = 8;

Program program_with(std::string_view ending, const std::string& verdict) {
    return {fmt::format("#include <stdio.h>\nint main(void) {{\n  int a, b;\n"
                        "  if (scanf(\"%d %d\", &a, &b) != 2) return 1;\n  {}\n}}\n",
                        ending),
            verdict};
}

std::int64_t board_version_in(const std::string& page) {
    return std::stoll(std::string(text_between(page, R"(data-version=")", "\"")));
}

}  // namespace

Program adding_program(int variant) {
    return program_with(fmt::format(R"(printf("%d\n", a == {} ? 0 : a + b);)", 1000 + variant), "AC");
}

ContestClients::ContestClients(std::uint16_t port, Errors& errors) : port_(port), errors_(errors) {
    while (teams_.size() < contest_teams) teams_.emplace_back(port);
}

double ContestClients::log_in() {
    std::latch ready(contest_teams + 1);
    std::vector<std::jthread> threads;
    threads.reserve(contest_teams);
    for (std::size_t team = 0; team < contest_teams; ++team) {
        threads.emplace_back([&, team] {
            errors_.attempt([&] { teams_[team].open_form("/login"); });
            ready.arrive_and_wait();
            errors_.attempt([&] { teams_[team].log_in(team_id(team)); });
        });
    }
    ready.arrive_and_wait();
    return seconds_for([&] { threads.clear(); });
}

void ContestClients::open_streams() {
    Visitor guest(port_);
    const std::string page = guest.page("/scoreboard");
    const std::string path = fmt::format("/events?board=public&version={}&since={}", board_version_in(page),
                                         text_between(page, R"(data-began=")", "\""));
    std::vector<grader::testing::HttpConnection> streams;
    for (std::size_t index = 0; index < contest_teams + contest_guests; ++index) {
        streams.push_back((index < contest_teams ? teams_[index] : guest).open_stream(path));
        if (const int status = streams.back().answer().status; status != 200)
            errors_.add(fmt::format("GET /events gave {}", status));
    }
    readers_.emplace(std::move(streams), board_version_in(page), errors_);
}

std::string ContestClients::submit(std::size_t team, std::size_t problem, const Program& program) {
    std::string path = teams_[team].send("/submit", {{"problem", problem_id(problem)}},
                                         {{"files", "sum.c", program.source}});
    const std::lock_guard lock(mutex_);
    if (!expected_.emplace(path, StreamReaders::Verdict{team, program.verdict}).second)
        errors_.add(path + " was given twice");
    return path;
}

std::size_t ContestClients::acknowledged() {
    const std::lock_guard lock(mutex_);
    return expected_.size();
}

void ContestClients::flood(std::size_t count) {
    const std::array programs = {adding_program(0),
                                 adding_program(1),
                                 program_with(R"(printf("%d\n", a - b);)", "WA"),
                                 program_with(R"(printf("%d\n", a + b % 3);)", "WA"),
                                 program_with("return 3;", "RTE"),
                                 program_with("return c;", "CE")};
    const std::size_t first = std::exchange(submitted_, submitted_ + count);
    // Each team belongs to one sending thread, because a Visitor must not be shared between threads.
    grader::parallel_for(senders_at_once, senders_at_once, [&](std::size_t sender) {
        std::mt19937 random(first + sender);
        for (std::size_t number = first; number < first + count; ++number) {
            const std::size_t team = number % contest_teams;
            if (team % senders_at_once != sender) continue;
            const std::size_t problem = random() % contest_problems;
            errors_.attempt([&] { submit(team, problem, programs.at(random() % programs.size())); });
        }
    });
    readers_->await_verdicts(acknowledged());
}

void ContestClients::submit_and_watch(const Program& program) {
    const std::size_t team = submitted_++ % contest_teams;
    errors_.attempt([&] {
        const std::string path = submit(team, 0, program);
        teams_[team].page(path);
        readers_->await_verdicts(acknowledged());
        if (!grader::contains(teams_[team].page(path, {{"X-Refresh", "live"}}), "badge " + program.verdict))
            errors_.add(path + " does not show its verdict");
    });
}

void ContestClients::await_board() {
    // The page of a large scoreboard may lag by this much.
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    readers_->await_board(board_version_in(teams_.front().page("/scoreboard")));
}

grader::Bytes ContestClients::close_streams() {
    const StreamReaders::Verdicts heard = readers_->verdicts();
    for (const auto& [path, expected] : expected_) {
        const auto found = heard.find(path);
        if (found == heard.end()) {
            errors_.add("no verdict came for " + path);
        } else if (found->second != expected) {
            errors_.add(fmt::format("{} is {} on stream {}, and not {} on stream {}", path,
                                    found->second.code, found->second.stream, expected.code,
                                    expected.stream));
        }
    }
    const grader::Bytes bytes = readers_->bytes_read();
    readers_.reset();
    return bytes;
}

}  // namespace bench

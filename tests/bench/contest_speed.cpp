// This file measures `grader serve` with 1,000 teams, 20,000 submissions and 2,000 open streams: errors,
// memory, the rate at which the scoreboard is served, and the time from submitting to the verdict.
#include <fmt/core.h>
#include <sys/resource.h>

#include <future>

#include "base/files.hpp"
#include "bench.hpp"
#include "contest/database/database.hpp"
#include "contest_clients.hpp"
#include "serving_rates.hpp"

namespace bench {
namespace {

constexpr std::size_t contest_submissions = 20'000;
/// This many of the submissions are sent while the scoreboard's rate is measured. By then the scoreboard has
/// nearly its final size.
constexpr std::size_t late_submissions = 1000;
constexpr int timed_rounds = 21;

void allow_many_connections() {
    constexpr rlim_t needed = 2 * contest_teams + contest_guests + 100;
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::max(limit.rlim_cur, needed);
    grader::checked(::setrlimit(RLIMIT_NOFILE, &limit), fmt::format("cannot have {} open files", needed));
}

/// Gives a problem an attachment of the scoreboard's size, and compares the rates at which the two are served
/// while `work` runs.
Row scoreboard_row(const std::string& name, const fs::path& contest, std::uint16_t port, Visitor& admin,
                   ContestClients& clients, const std::function<void()>& work) {
    const std::string problem = problem_id(contest_problems - 1);
    Visitor team(port);
    team.cookies = clients.team(0).cookies;
    const std::size_t size = team.page("/scoreboard").size();
    grader::write_file_atomically(contest / problem / "attachments/padding.txt", std::string(size, 'x'));
    admin.send(admin.send("/admin/problem/" + problem, {{"from", "folder"}}), {{"action", "accept"}});
    clients.await_board();

    std::future<void> working = std::async(std::launch::async, work);
    const std::vector<double> rates =
        serving_rates(port, team, {"/scoreboard", "/problems/" + problem + "/padding.txt"},
                      [&] { return working.wait_for(std::chrono::seconds(0)) != std::future_status::ready; });
    working.get();
    return {name, rates[0] / rates[1],
            "x",  Row::Goal::at_least,
            0.5,  fmt::format("{:.0f} and {:.0f} a second, of {} kB", rates[0], rates[1], size / 1000)};
}

/// Compares the time from submitting to seeing the verdict with the time of `grader judge`. `next_program` is
/// called once a round, and both are timed on that program.
Row verdict_row(const std::string& name, const fs::path& contest, ContestClients& clients,
                const std::function<Program()>& next_program) {
    const fs::path file = contest.parent_path() / "sum.c";
    Program program;
    const auto prepare = [&] {
        program = next_program();
        grader::write_file_atomically(file, program.source);
    };
    const auto judge = [&] {
        spawn({built_program("grader"), "judge", "--rerun", contest / problem_id(0), file});
    };
    // The third candidate waits for the scoreboard's update, which would otherwise slow the next `grader
    // judge`.
    const std::vector<Median> medians =
        race(timed_rounds, {{"grader judge", judge, 1, prepare},
                            {"on screen", [&] { clients.submit_and_watch(program); }},
                            {"scoreboard", [&] { clients.await_board(); }}});
    return {name,
            1000 * (medians[1].seconds - medians[0].seconds),
            " ms",
            Row::Goal::at_most,
            100,
            "",
            {medians[1], medians[0]}};
}

void check_judgings(const fs::path& contest, Errors& errors) {
    grader::contest::Database database(contest / "state/contest.sqlite",
                                       grader::contest::Database::Mode::read);
    if (database.value("SELECT count(*) FROM submissions").to_number<std::size_t>() != contest_submissions)
        errors.add("the database has another number of submissions");
    database.run(
        "SELECT s.id FROM submissions s LEFT JOIN judgings j ON j.submission_id = s.id "
        "GROUP BY s.id HAVING count(j.id) != 1 OR count(j.ended) != 1",
        {}, [&](grader::contest::Database::Row row) {
            errors.add(fmt::format("submission {} has not exactly one judging", row["id"].as_int64()));
        });
}

}  // namespace

std::vector<Row> contest_speed(const fs::path& folder) {
    const fs::path contest = folder / "contest";
    write_contest(contest);
    ServerProcess server(contest);
    allow_many_connections();
    // `grader judge` gets its own cache, so that neither it nor the server finds the other's builds.
    ::setenv("GRADER_CACHE_DIR", (folder / "cache-of-judge").c_str(), 1);
    Visitor admin(server.port());
    admin.open_form("/login");
    admin.log_in("admin");
    admin.send("/admin/clock", {{"action", "start"}});

    Errors errors;
    ContestClients clients(server.port(), errors);
    const double logging_in = clients.log_in();
    clients.open_streams();
    const std::size_t early = contest_submissions - late_submissions - std::size_t{2} * timed_rounds;
    const double flooding = seconds_for([&] { clients.flood(early); });

    int variant = 100;
    std::vector<Row> rows = {
        scoreboard_row("scoreboard / static file, while judging", contest, server.port(), admin, clients,
                       [&] { clients.flood(late_submissions); }),
        scoreboard_row("scoreboard / static file, at rest", contest, server.port(), admin, clients,
                       [] { std::this_thread::sleep_for(std::chrono::seconds(4)); }),
        verdict_row("verdict on screen - grader judge, built before", contest, clients,
                    [] { return adding_program(0); }),
        verdict_row("verdict on screen - grader judge, new source", contest, clients,
                    [&] { return adding_program(++variant); })};

    const grader::Bytes streamed = clients.close_streams();
    rows.push_back({"the server's peak memory", server.peak_megabytes(), "MB", Row::Goal::at_most, 300,
                    fmt::format("{} teams, {} submissions, {} streams", contest_teams, clients.submitted(),
                                contest_teams + contest_guests)});
    if (!server.stop()) errors.add("the server did not end well");
    check_judgings(contest, errors);
    rows.push_back(
        {"errors in a contest", static_cast<double>(errors.count()), "", Row::Goal::at_most, 0,
         fmt::format("all logged in after {:.0f} s; {:.0f} verdicts a second; {:.1f} GB streamed{}",
                     logging_in, static_cast<double>(early) / flooding, static_cast<double>(streamed) / 1e9,
                     errors.count() > 0 ? "; the first error: " + errors.first() : "")});
    return rows;
}

}  // namespace bench

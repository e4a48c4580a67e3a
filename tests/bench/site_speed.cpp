// This benchmark serves a whole term beside a live contest, and then a deadline's last minute with a kill in
// it.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/timestamp.hpp"
#include "bench.hpp"
#include "contest/database/database.hpp"
#include "contest_clients.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;
using grader::write_file_atomically;
using grader::contest::Database;

struct TermSize {
    std::size_t students = 0;
    std::size_t assignments = 0;
    std::size_t hand_ins = 0;
};

constexpr TermSize whole_term{2000, 30, 100'000};
constexpr TermSize tenth_of_term{200, 3, 10'000};
constexpr std::size_t last_minute_students = 500;

// A proxy's header logs the students in, since the benchmark "contest" measures the hashing of passwords.
const std::vector<std::string> site_flags = {"--proxy", "127.0.0.1", "--login-header", "X-User"};
const std::string term_path = "/courses/term";

Visitor site_user(std::uint16_t port, const std::string& username) {
    Visitor visitor(port);
    visitor.default_headers = {{"X-User", username}};
    visitor.open_form("/password");
    return visitor;
}

std::string student_login(std::size_t student) {
    return fmt::format("s{}", student);
}

/// Each `variant` has a different source, so that no result comes from the cache.
std::string student_program(std::size_t variant, bool is_right) {
    return fmt::format(
        "# Variant {}\na, b = map(int, input().split())\nsum(range(2000000))\nprint(a + b{})\n", variant,
        is_right ? "" : " + b // 5");
}

void write_assignment(const fs::path& site, std::size_t number, grader::Timestamp deadline) {
    write_file_atomically(
        site / fmt::format("courses/term/hw{}/assignment.yaml", number),
        fmt::format("problems: [sum]\ndeadline: {}\nlate_penalty: {{percent_per_day: 50}}\n",
                    grader::iso_timestamp(deadline)));
}

void write_site(const fs::path& site, const TermSize& size) {
    write_file_atomically(site / "site.yaml", "name: Large Site\nlanguages: [c, python3]\n");
    write_file_atomically(site / "accounts.yaml",
                          "- {username: admin, password: admin-password, type: admin}\n", 0600);
    std::string roster = "id,name,login\n";
    for (std::size_t student = 0; student < size.students; ++student)
        roster += fmt::format("{0},Student number {0},{1}\n", student, student_login(student));
    write_file_atomically(site / "courses/term/roster.csv", roster);
    grader::Words ids;
    for (std::size_t number = 0; number < size.assignments; ++number) {
        write_sum_package(site / "courses/term" / ids.emplace_back(fmt::format("hw{}", number)) / "sum",
                          number, 9);
        write_assignment(site, number,
                         std::chrono::floor<std::chrono::seconds>(grader::current_time()) + 24h);
    }
    write_file_atomically(site / "courses/term/course.yaml",
                          fmt::format("assignments: [{}]\n", grader::join(ids, ", ")));
    write_sum_package(site / "contests/live/sum", 0);
    write_file_atomically(site / "contests/live/problems.yaml", "- {id: sum, label: A}\n");
    write_file_atomically(site / "contests/live/contest.yaml",
                          "name: Live\nstart_time: now\nduration: 5:00:00\nlanguages: [c]\n");
}

/// Waits until the course has no hand-in that is still being tested.
void await_tests(const fs::path& site) {
    Database database(site / "state/courses/term/course.sqlite", Database::Mode::read);
    while (database.value("SELECT count(*) FROM attempts WHERE status IN ('waiting', 'judge_error')") != 0)
        std::this_thread::sleep_for(100ms);
}

/// One student really hands in a wrong and a right program for each assignment. Those rows are then copied to
/// the whole class, because judging each copy would take hours.
void fill_term(const fs::path& site, const TermSize& size) {
    {
        const ServerProcess server(site, site_flags);
        Visitor student = site_user(server.port(), student_login(0));
        for (std::size_t index = 0; index < 2 * size.assignments; ++index)
            student.send(fmt::format("{}/assignments/hw{}/hand-ins", term_path, index / 2), {},
                         {{"files", "sum.py", student_program(index, index % 2 == 1)}});
        await_tests(site);
    }
    boost::json::array accounts;
    Database(site / "state/contest.sqlite", Database::Mode::read)
        .run("SELECT id FROM accounts WHERE username != 'admin'", {},
             [&](Database::Row row) { accounts.push_back(row["id"]); });
    Database database(site / "state/courses/term/course.sqlite", Database::Mode::create);
    const std::size_t real = 2 * size.assignments;
    database.transaction([&] {
        for (std::size_t id = real + 1; id <= size.hand_ins; ++id) {
            const std::size_t model = (id * real / (size.hand_ins + 1)) + 1;
            const boost::json::value& account = accounts[id % accounts.size()];
            database.run(
                "INSERT INTO hand_ins SELECT ?1, assignment, ?3, time, task, language, '' FROM hand_ins "
                "WHERE id = ?2",
                {id, model, account});
            database.run("INSERT INTO authors SELECT ?3, assignment, ?1 FROM hand_ins WHERE id = ?2",
                         {id, model, account});
            database.run("INSERT INTO uploads SELECT ?1, bundle FROM uploads WHERE hand_in = ?2",
                         {id, model});
            database.run(
                "INSERT INTO attempts SELECT ?1, ?1, assignment, task, is_regrade, problem, language, "
                "status, doubt, passed, "
                "score, test_scores, failure FROM attempts WHERE id = ?2",
                {id, model});
            database.run(
                "INSERT INTO attempt_details SELECT ?1, choice, program, judgement, failing_input FROM "
                "attempt_details WHERE attempt = ?2",
                {id, model});
        }
    });
}

Row against_a_tenth(const std::string& name, const std::vector<Median>& medians) {
    return ratio(name + ", against a tenth of the term", medians[0], medians[1], Row::Goal::at_most, 2);
}

std::vector<Row> page_rows(std::uint16_t whole, std::uint16_t tenth) {
    constexpr int repetitions = 20;
    std::vector<Row> rows;
    for (const auto& [name, username, path] : std::vector<std::array<std::string, 3>>{
             {"A student's course", "s7", ""},
             {"A student's assignment", "s7", "/assignments/hw1"},
             {"A student's editor", "s7", "/assignments/hw1/problems/sum"},
             {"The class's page", "admin", "/assignments/hw1/class"},
             {"The gradebook's page", "admin", "/gradebook"}}) {
        std::array visitors = {site_user(whole, username), site_user(tenth, username)};
        const auto fetching = [url = term_path + path](Visitor& visitor) {
            return [&visitor, url] {
                for (int turn = 0; turn < repetitions; ++turn) visitor.page(url);
            };
        };
        rows.push_back(against_a_tenth(name, race(7, {{"whole", fetching(visitors[0]), repetitions},
                                                      {"tenth", fetching(visitors[1]), repetitions}})));
    }
    return rows;
}

/// Submits a new program to the contest, and returns the seconds until its verdict.
double verdict_seconds(std::uint16_t port, int variant) {
    Visitor team = site_user(port, student_login(last_minute_students + static_cast<std::size_t>(variant)));
    return seconds_for([&] {
        const std::string path = team.send("/contests/live/submit", {{"problem", "sum"}},
                                           {{"files", "a.c", adding_program(variant).source}});
        while (!grader::contains(text_between(team.page(path), "<h1>", "</h1>"), "accepted"))
            std::this_thread::sleep_for(10ms);
    });
}

Median verdict_median(const std::string& name, std::uint16_t port, int first_variant) {
    std::vector<double> seconds;
    for (int variant = first_variant; variant < first_variant + 15; ++variant)
        seconds.push_back(verdict_seconds(port, variant));
    return {name, median_of(seconds)};
}

/// Sends the same form again until it is acknowledged, as a student would.
void hand_in_until_stored(std::uint16_t port, std::size_t student, grader::Timestamp deadline) {
    while (grader::current_time() < deadline) {
        try {
            site_user(port, student_login(student))
                .send(term_path + "/assignments/hw0/hand-ins", {{"nonce", "last-minute"}},
                      {{"files", "sum.py", student_program(1000 + student, true)}});
            return;
        } catch (const std::runtime_error&) {
            std::this_thread::sleep_for(100ms);
        }
    }
}

std::vector<Row> last_minute_rows(const fs::path& site) {
    std::optional<ServerProcess> server(std::in_place, site, site_flags);
    const std::uint16_t port = server->port();
    const Median quiet = verdict_median("quiet", port, 0);
    const grader::Timestamp deadline = std::chrono::ceil<std::chrono::seconds>(grader::current_time()) + 70s;
    write_assignment(site, 0, deadline);
    site_user(port, "admin").send("/admin/reload", {});
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> students(25);
    for (std::jthread& thread : students) {
        thread = std::jthread([&] {
            for (std::size_t student = next++; student < last_minute_students; student = next++) {
                std::this_thread::sleep_until(deadline - 60s + 116ms * student);
                hand_in_until_stored(port, student, deadline);
            }
        });
    }
    std::this_thread::sleep_until(deadline - 30s);
    double megabytes = server->peak_megabytes();
    server->stop(SIGKILL);
    server.emplace(site, site_flags, port);
    const Median busy = verdict_median("in the last minute", port, 100);
    students.clear();
    std::this_thread::sleep_until(deadline);
    Database database(site / "state/courses/term/course.sqlite", Database::Mode::read);
    const auto queued = database.value("SELECT count(*) FROM attempts WHERE status = 'waiting'").as_int64();
    await_tests(site);

    const std::string gradebook = site_user(port, "admin").page(term_path + "/gradebook/grades.csv");
    const auto stored =
        database.value("SELECT count(DISTINCT sender) FROM hand_ins WHERE id > ?", {whole_term.hand_ins})
            .as_int64();
    const auto twice =
        database.value("SELECT count(*) FROM hand_ins WHERE id > ?", {whole_term.hand_ins}).as_int64() -
        stored;
    std::int64_t faults = static_cast<std::int64_t>(last_minute_students) - stored + twice;
    for (std::size_t student = 0; student < last_minute_students; ++student)
        faults += grader::contains(gradebook, fmt::format("\n{0},Student number {0},100,", student)) ? 0 : 1;
    megabytes = std::max(megabytes, server->peak_megabytes());
    return {{"Hand-ins of the last minute that are lost, late or stored twice", static_cast<double>(faults),
             "", Row::Goal::at_most, 0,
             fmt::format("of {}, with {} queued at the deadline", last_minute_students, queued)},
            ratio("A contest's verdict in that minute, against a quiet one", busy, quiet),
            {"The server's peak memory in that minute", megabytes, "MB", Row::Goal::at_most, 400}};
}

}  // namespace

std::vector<Row> site_speed(const fs::path& folder) {
    const fs::path whole = folder / "whole/site";
    const fs::path tenth = folder / "tenth/site";
    for (const auto& [site, size] : {std::pair(whole, whole_term), {tenth, tenth_of_term}}) {
        write_site(site, size);
        fill_term(site, size);
    }
    std::optional<ServerProcess> started;
    const auto stop = [&] { started.reset(); };
    std::vector<Row> rows = {against_a_tenth(
        "Start-up", race(9, {{"whole", [&] { started.emplace(whole, site_flags); }, 1, stop},
                             {"tenth", [&] { started.emplace(tenth, site_flags); }, 1, stop}}))};
    stop();
    {
        const ServerProcess large(whole, site_flags);
        const ServerProcess small(tenth, site_flags);
        std::ranges::move(page_rows(large.port(), small.port()), std::back_inserter(rows));
        site_user(large.port(), "admin").page(term_path + "/gradebook/grades.csv");
        rows.push_back({"The server's peak memory with these pages", large.peak_megabytes(), "MB",
                        Row::Goal::at_most, 400});
    }
    std::ranges::move(last_minute_rows(whole), std::back_inserter(rows));
    return rows;
}

}  // namespace bench

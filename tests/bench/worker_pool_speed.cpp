// This file measures what judging through NATS costs, and whether one coordinator keeps many workers busy.
#include <fmt/core.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "base/files.hpp"
#include "base/text.hpp"
#include "bench.hpp"
#include "hosted_contest.hpp"

namespace bench {
namespace {

/// Runs a nats-server on loopback, and workers with one slot each.
class LoopbackWorkers {
public:
    LoopbackWorkers(const fs::path& folder, int workers) {
        const fs::path log = folder / "broker.log";
        grader::write_file_atomically(log, "");
        pids_.push_back(
            start({NATS_SERVER, "-js", "-sd", folder / "broker", "-a", "127.0.0.1", "-p", "-1", "-l", log},
                  "/dev/null", "/dev/null"));
        await_text(log, "Server is ready");
        url_ = fmt::format("nats://{}", text_between(grader::read_file(log), "client connections on ", "\n"));
        for (int number = 0; number < workers; ++number) {
            const fs::path output = folder / fmt::format("worker-{}.json", number);
            pids_.push_back(start({built_program("grader"), "worker", "--queue", url_, "-j", "1",
                                   "--languages", "c", "--json", "--metrics", "0"},
                                  "/dev/null", output));
            await_text(output, "}\n");
            ports_.push_back(static_cast<std::uint16_t>(
                std::stoi(std::string(text_between(grader::read_file(output), "127.0.0.1:", "/")))));
        }
    }
    LoopbackWorkers(const LoopbackWorkers&) = delete;
    LoopbackWorkers& operator=(const LoopbackWorkers&) = delete;

    ~LoopbackWorkers() {
        for (; !pids_.empty(); pids_.pop_back()) {
            ::kill(pids_.back(), SIGTERM);
            ::waitpid(pids_.back(), nullptr, 0);
        }
    }

    const std::string& url() const { return url_; }

    double seconds_of_judging() const {
        double seconds = 0;
        for (const std::uint16_t port : ports_)
            seconds += std::stod(std::string(
                text_between(Visitor(port).page("/metrics"), "\ngrader_busy_seconds_total ", "\n")));
        return seconds;
    }

private:
    void await_text(const fs::path& file, std::string_view text) const {
        while (!grader::contains(grader::read_file(file), text)) {
            if (::waitpid(pids_.back(), nullptr, WNOHANG) != 0)
                throw std::runtime_error("no " + file.filename().native());
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }

    std::vector<pid_t> pids_;
    std::vector<std::uint16_t> ports_;
    std::string url_;
};

/// Writes a class in which every student hands in the same C program, so that it is compiled only once. The
/// program runs `work` and then echoes a digit.
void write_same_class(const fs::path& folder, int students, int tests, const std::string& work) {
    for (int test = 0; test < tests; ++test) {
        for (const char* ending : {"in", "ans"})
            grader::write_file_atomically(folder / fmt::format("problem/{}.{}", test, ending),
                                          fmt::format("{}\n", test));
    }
    for (int student = 0; student < students; ++student) {
        grader::write_file_atomically(
            folder / fmt::format("class/student{}/main.c", student),
            "#include <stdio.h>\n#include <unistd.h>\nint main(void) { " + work + " putchar(getchar()); }\n");
    }
}

void grade_again(const fs::path& folder, const std::string& flag, const std::string& value) {
    spawn({built_program("grader"), "grade", folder / "problem", folder / "class", "--output",
           folder / "graded", "--rerun", "--strict", "-q", flag, value});
}

Row worker_throughput(const fs::path& folder) {
    constexpr int students = 100;
    write_same_class(folder, students, 10, "for (volatile int i = 0; i < 10000000; ++i);");
    const LoopbackWorkers pool(folder, 2);
    const std::vector<Median> medians =
        race(5, {{"-j 2", [&] { grade_again(folder, "-j", "2"); }},
                 {"workers", [&] { grade_again(folder, "--queue", pool.url()); }}});
    return ratio("two one-slot workers / -j 2, in throughput", medians[0], medians[1], Row::Goal::at_least,
                 0.9);
}

Row worker_busy_share(const fs::path& folder) {
    constexpr int workers = 50;
    constexpr int students = 1500;
    write_same_class(folder, students, 1, "sleep(1);");
    // The program is compiled first. The workers share this machine's cache, and would otherwise all compile
    // it at the same moment.
    spawn({built_program("grader"), "judge", folder / "problem", folder / "class/student0"});
    const LoopbackWorkers pool(folder, workers);
    const double seconds = seconds_for([&] { grade_again(folder, "--queue", pool.url()); });
    return {"share of the time that 50 workers are judging",
            100 * pool.seconds_of_judging() / workers / seconds,
            "%",
            Row::Goal::at_least,
            90,
            fmt::format("{} jobs that sleep 1 s, in {:.1f} s; the sleeps alone are {:.0f}%", students,
                        seconds, 100.0 * students / workers / seconds)};
}

}  // namespace

std::vector<Row> worker_pool_speed(const fs::path& folder) {
    return {worker_throughput(folder / "throughput"), worker_busy_share(folder / "sleepers")};
}

}  // namespace bench

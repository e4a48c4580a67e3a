// This file measures whether a verdict depends on luck. It runs the same work 200 times, on an idle machine
// and on a busy machine.
#include <fmt/core.h>
#include <boost/json/parse.hpp>

#include <algorithm>
#include <cstring>
#include <thread>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr int runs_of_a_workload = 200;

/// This C program takes STEPS steps through a table of SIZE numbers. Each position depends on the previous
/// step.
constexpr const char* walker_source = R"(#include <stdio.h>
static unsigned table[SIZE];
int main(void) {
    unsigned long long state = 1;
    for (long step = 0; step < STEPS; ++step) {
        unsigned* place = &table[(state >> 33) % SIZE];
        state = state * 6364136223846793005ULL + (*place += 2) + 1;
    }
    puts(state == 0 ? "zero" : "done");
}
)";

struct Workload {
    std::string name;
    int table_size;
    int steps;
};

/// Keeps every core copying memory, which also flushes the CPU caches that the cores share.
std::vector<std::jthread> occupy_all_cores() {
    std::vector<std::jthread> threads(grader::available_cores());
    for (std::jthread& thread : threads) {
        thread = std::jthread([](const std::stop_token& stop) {
            std::vector<char> memory(64 * grader::MiB);
            while (!stop.stop_requested())
                std::memcpy(memory.data(), &memory[memory.size() / 2], memory.size() / 2);
        });
    }
    return threads;
}

struct JudgedRuns {
    std::vector<double> seconds;
    int accepted = 0;
    int too_slow = 0;
};

JudgedRuns judge_under(double limit, const fs::path& folder) {
    const fs::path report = folder / "report.json";
    status_of({built_program("grader"), "judge", folder / "problem", folder / "walk.c", "--json", "--rerun",
               "--all-tests", "--time-limit", fmt::format("{:.4f}", limit)},
              "/dev/null", report);
    const boost::json::value document = boost::json::parse(grader::read_file(report));
    JudgedRuns runs;
    for (const boost::json::value& test : document.at_pointer("/problems/0/submissions/0/tests").as_array()) {
        runs.seconds.push_back(test.at("cpu_seconds").to_number<double>());
        runs.accepted += test.at("verdict") == "AC" ? 1 : 0;
        runs.too_slow += test.at("verdict") == "TLE" ? 1 : 0;
    }
    std::ranges::sort(runs.seconds);
    return runs;
}

void measure_steadiness(const Workload& workload, const fs::path& folder, std::vector<Row>& rows) {
    grader::write_file_atomically(folder / "walk.c",
                                  fmt::format("#define SIZE {}\n#define STEPS {}\n{}", workload.table_size,
                                              workload.steps, walker_source));
    double needed = 0;
    for (const bool is_busy : {false, true}) {
        const auto load = is_busy ? occupy_all_cores() : std::vector<std::jthread>();
        const std::string name = workload.name + (is_busy ? ", busy: " : ", idle: ");
        const std::vector<double> seconds = judge_under(10, folder).seconds;
        const double median = median_of(seconds);
        // The time that the program needs on the idle machine also sets the limits for the busy machine.
        if (!is_busy) needed = median;
        const std::size_t tail = seconds.size() / 20;
        rows.push_back({name + "spread of CPU time",
                        100 * (seconds[seconds.size() - 1 - tail] - seconds[tail]) / median, "%",
                        Row::Goal::none, 0,
                        fmt::format("least {:.0f}, median {:.0f}, most {:.0f} ms", 1000 * seconds.front(),
                                    1000 * median, 1000 * seconds.back())});
        const auto right_verdicts = [&](const char* which, int count) {
            rows.push_back({name + which, static_cast<double>(count), "", Row::Goal::at_least,
                            runs_of_a_workload, fmt::format("of {} runs", runs_of_a_workload)});
        };
        right_verdicts("AC at 0.8 of the limit", judge_under(needed / 0.8, folder).accepted);
        right_verdicts("TLE at 1.25 of the limit", judge_under(needed / 1.25, folder).too_slow);
    }
}

}  // namespace

std::vector<Row> steadiness(const fs::path& folder) {
    for (int run = 0; run < runs_of_a_workload; ++run) {
        grader::write_file_atomically(folder / fmt::format("problem/{}.in", run), std::to_string(run));
        grader::write_file_atomically(folder / fmt::format("problem/{}.ans", run), "done\n");
    }
    std::vector<Row> rows;
    for (const Workload& workload :
         {Workload{"computing", 1 << 10, 30'000'000}, Workload{"bound by memory", 1 << 24, 600'000}})
        measure_steadiness(workload, folder, rows);
    return rows;
}

}  // namespace bench

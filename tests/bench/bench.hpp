// This file declares what the benchmarks share: interleaved timing, starting programs, and the rows of the
// final table.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace bench {

namespace fs = std::filesystem;

struct Median {
    std::string name;
    double seconds = 0;
};

/// A row holds one figure and its target. A figure for another tool has no target.
struct Row {
    enum class Goal { at_most, at_least, none };

    std::string name;
    double value = 0;
    std::string unit;
    Goal goal = Goal::none;
    double target = 0;
    std::string detail{};
    std::vector<Median> medians{};

    bool misses() const {
        return goal != Goal::none && !(goal == Goal::at_most ? value <= target : value >= target);
    }
};

/// Makes a row that says how many times as long as `base` the time `measured` is.
Row ratio(std::string name, const Median& measured, const Median& base, Row::Goal goal = Row::Goal::none,
          double target = 0);
/// Makes a row that gives `measured` as a percentage of `base`.
Row share(std::string name, const Median& measured, const Median& base, double at_most);

double seconds_for(const std::function<void()>& work);
double median_of(std::vector<double> values);

struct Candidate {
    std::string name;
    std::function<void()> work;
    /// The measured time is divided by this number.
    int repetitions = 1;
    /// This function runs before each turn, and is not timed.
    std::function<void()> prepare = [] {};
};

/// Returns each candidate's median time over `rounds` rounds. The candidates take turns, so that a drift in
/// the machine's speed affects them all alike.
std::vector<Median> race(int rounds, const std::vector<Candidate>& candidates);

/// Starts `command` with these files as its standard input and output. Throws if the command cannot start.
pid_t start(const std::vector<std::string>& command, const fs::path& input, const fs::path& output);
/// Runs `command` and returns its exit status. Throws if a signal ends the command.
int status_of(const std::vector<std::string>& command, const fs::path& input = "/dev/null",
              const fs::path& output = "/dev/null");
/// Runs `command`, and throws unless it exits with 0.
void spawn(const std::vector<std::string>& command, const fs::path& input = "/dev/null",
           const fs::path& output = "/dev/null");
/// Runs `command` as spawn() does, and returns its peak memory in MB, without its child processes.
double spawn_and_measure_memory(const std::vector<std::string>& command);

/// Returns the process's peak memory in MB, without its child processes, or 0 if the process has ended.
double peak_memory_of(std::string_view pid);

/// Holds the clock ticks that all the machine's cores have spent since it booted.
struct Ticks {
    double busy = 0;
    double idle = 0;
    /// Counts the ticks in which a core had work to do, but the hypervisor ran something else.
    double stolen = 0;

    static Ticks now();
    Ticks operator-(const Ticks& other) const {
        return {busy - other.busy, idle - other.idle, stolen - other.stolen};
    }
};

/// Returns the path of a program that this build made.
std::string built_program(const std::string& name);
/// Returns whether another tool is on PATH, and prints a note if it is not.
bool is_on_path(const std::string& peer);

/// Writes the C source to `program`.c, and builds `program` from it.
std::string build_c(const fs::path& program, std::string_view source, bool is_static = false);
/// This C program prints the sum of two numbers.
extern const char* const sum_source;
/// Writes `count` tiny tests for `sum_source`, named 0.in, 1.in and so on.
void write_sum_tests(const fs::path& problem, int count);

// Each benchmark gets an empty folder of its own, in which "cache" is the grader's cache.
std::vector<Row> cost_per_test(const fs::path& folder);
std::vector<Row> comparing_speed(const fs::path& folder);
std::vector<Row> compile_speed(const fs::path& folder);
std::vector<Row> dialogue_speed(const fs::path& folder);
std::vector<Row> verifying_speed(const fs::path& folder, const std::vector<std::string>& packages);
std::vector<Row> growth(const fs::path& folder);
std::vector<Row> steadiness(const fs::path& folder);
std::vector<Row> stopping_accuracy(const fs::path& folder);
std::vector<Row> solver_speed(const fs::path& folder);
std::vector<Row> workshop_speed(const fs::path& folder);
std::vector<Row> class_speed(const fs::path& folder);
/// `kind` is python, java, pytest, junit, gtest or catch2.
std::vector<Row> loop_speed(const fs::path& folder, const std::string& kind);
std::vector<Row> similarity_speed(const fs::path& folder);
std::vector<Row> contest_speed(const fs::path& folder);
std::vector<Row> site_speed(const fs::path& folder);
std::vector<Row> worker_pool_speed(const fs::path& folder);

}  // namespace bench

// What the benchmarks share: interleaved timing, starting programs, and the rows of the final table.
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

/// One figure and the target that it is held to. A peer's figure has none.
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

/// How many times as long as `base` the first takes.
Row ratio(std::string name, const Median& measured, const Median& base, Row::Goal goal = Row::Goal::none,
          double target = 0);
/// Likewise in percent.
Row share(std::string name, const Median& measured, const Median& base, double at_most);

double seconds_for(const std::function<void()>& work);
double median_of(std::vector<double> values);

struct Candidate {
    std::string name;
    std::function<void()> work;
    /// Its time is divided by this.
    int repetitions = 1;
    /// Before each turn, and not timed.
    std::function<void()> prepare = [] {};
};

/// Times the contenders in turn, `rounds` times over, so that a drift in the machine's speed hits all alike.
std::vector<Median> race(int rounds, const std::vector<Candidate>& candidates);

/// Starts `command` with its standard input and output on these files. Throws if it cannot.
pid_t start(const std::vector<std::string>& command, const fs::path& input, const fs::path& output);
/// Starts it, waits, and returns its exit status. Throws if it is killed.
int status_of(const std::vector<std::string>& command, const fs::path& input = "/dev/null",
              const fs::path& output = "/dev/null");
/// Likewise, but throws unless it exits 0.
void spawn(const std::vector<std::string>& command, const fs::path& input = "/dev/null",
           const fs::path& output = "/dev/null");
/// Likewise, and returns its peak_memory_of().
double spawn_and_weigh(const std::vector<std::string>& command);

/// In MB, without the processes that it started; 0 if it has ended.
double peak_memory_of(std::string_view pid);

/// The whole machine's, so far.
struct Ticks {
    double busy = 0;
    double idle = 0;
    /// A hypervisor kept a core that had work waiting.
    double stolen = 0;

    static Ticks now();
    Ticks operator-(const Ticks& other) const {
        return {busy - other.busy, idle - other.idle, stolen - other.stolen};
    }
};

/// Where `name` is among the built programs.
std::string built_program(const std::string& name);
/// Says so if it is not.
bool is_on_path(const std::string& peer);

/// Writes the C source to `program`.c, and builds `program` from it.
std::string build_c(const fs::path& program, std::string_view source, bool is_static = false);
/// Prints the sum of two numbers.
extern const char* const sum_source;
/// Tiny tests for it, named from 0.in on.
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
std::vector<Row> similarity_speed(const fs::path& folder);
std::vector<Row> contest_speed(const fs::path& folder);
std::vector<Row> fleet_speed(const fs::path& folder);

}  // namespace bench

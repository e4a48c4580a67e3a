#include "bench.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/toolchain.hpp"

namespace bench {

Row ratio(std::string name, const Median& measured, const Median& base, Row::Goal goal, double target) {
    return {std::move(name), measured.seconds / base.seconds, "x", goal, target, "", {measured, base}};
}

Row share(std::string name, const Median& measured, const Median& base, double at_most) {
    Row row = ratio(std::move(name), measured, base, Row::Goal::at_most, at_most);
    row.value *= 100;
    row.unit = "%";
    return row;
}

double seconds_for(const std::function<void()>& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

std::vector<Median> race(int rounds, const std::vector<Candidate>& candidates) {
    std::vector<std::vector<double>> times(candidates.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            candidates[i].prepare();
            times[i].push_back(seconds_for(candidates[i].work) / candidates[i].repetitions);
        }
    }
    std::vector<Median> medians;
    medians.reserve(candidates.size());
    for (std::size_t i = 0; i < candidates.size(); ++i)
        medians.push_back({candidates[i].name, median_of(times[i])});
    return medians;
}

pid_t start(const std::vector<std::string>& command, const fs::path& input, const fs::path& output) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    pid_t pid = 0;
    const int error = posix_spawnp(&pid, words[0], &streams, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0) throw std::runtime_error("cannot start " + grader::shell_command(command));
    return pid;
}

int status_of(const std::vector<std::string>& command, const fs::path& input, const fs::path& output) {
    int status = 0;
    ::waitpid(start(command, input, output), &status, 0);
    if (!WIFEXITED(status)) throw std::runtime_error(grader::shell_command(command) + " was killed");
    return WEXITSTATUS(status);
}

void spawn(const std::vector<std::string>& command, const fs::path& input, const fs::path& output) {
    if (status_of(command, input, output) != 0)
        throw std::runtime_error(grader::shell_command(command) + " failed");
}

double spawn_and_measure_memory(const std::vector<std::string>& command) {
    // The peak is sampled, because wait4() would include the compilers and submissions that the command
    // starts.
    const pid_t pid = start(command, "/dev/null", "/dev/null");
    double megabytes = 0;
    int status = 0;
    while (::waitpid(pid, &status, WNOHANG) == 0) {
        megabytes = std::max(megabytes, peak_memory_of(std::to_string(pid)));
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    if (status != 0) throw std::runtime_error(grader::shell_command(command) + " failed");
    return megabytes;
}

double peak_memory_of(std::string_view pid) {
    const std::string status = grader::try_read(AT_FDCWD, fmt::format("/proc/{}/status", pid)).value_or("");
    return static_cast<double>(grader::number_after(status, "VmHWM:") * grader::KiB) / 1e6;
}

Ticks Ticks::now() {
    const std::vector<std::string> words =
        grader::split_words(grader::read_file("/proc/stat").substr(0, 200));
    const auto field = [&](std::size_t index) { return std::stod(words.at(index)); };
    return {field(1) + field(2) + field(3) + field(6) + field(7), field(4) + field(5), field(8)};
}

std::string built_program(const std::string& name) {
    return GRADER_BIN_DIR "/" + name;
}

bool is_on_path(const std::string& peer) {
    if (!grader::runner::find_on_path(peer).empty()) return true;
    fmt::print("{} is not on PATH, so it is not compared\n", peer);
    return false;
}

std::string build_c(const fs::path& program, std::string_view source, bool is_static) {
    grader::write_file_atomically(program.string() + ".c", source);
    spawn({"gcc", "-O2", "-s", is_static ? "-static" : "-pie", "-o", program, program.string() + ".c"});
    return program;
}

const char* const sum_source = R"(#include <stdio.h>
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
}
)";

void write_sum_tests(const fs::path& problem, int count) {
    for (int test = 0; test < count; ++test) {
        grader::write_file_atomically(problem / fmt::format("{}.in", test), fmt::format("{} 7\n", test));
        grader::write_file_atomically(problem / fmt::format("{}.ans", test), fmt::format("{}\n", test + 7));
    }
}

}  // namespace bench

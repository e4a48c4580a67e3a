#include "jobs/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <numeric>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::jobs {
namespace {

Duration cpu_time_of_thread() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) +
           std::chrono::floor<Duration>(std::chrono::nanoseconds(time.tv_nsec));
}

/// Adds a sentence if `property` differs between the workers. An empty value is ignored.
void compare_workers(const std::vector<WorkerReport>& workers, const std::string& what,
                     const std::function<std::string(const WorkerReport&)>& property, Words& sentences) {
    std::map<std::string, Words> names;
    for (const WorkerReport& worker : workers) names[property(worker)].push_back(worker.name);
    names.erase("");
    if (names.size() < 2) return;
    Words kinds;
    for (const auto& [value, owners] : names)
        kinds.push_back(value + " on " + abridged(join(owners, ", "), 100));
    sentences.push_back(fmt::format("The workers differ in {}: {}.", what, join(kinds, "; ")));
}

}  // namespace

bool WorkerReport::can_do(const std::set<std::string>& languages) const {
    return std::ranges::all_of(languages, [&](const std::string& code) { return toolchains.contains(code); });
}

WorkerReport report_on(std::string name, const runner::Executor& executor) {
    return {.name = std::move(name),
            .slots = executor.jobs(),
            .sandbox = to_string(executor.host().isolation()) + ", " + to_string(executor.host().limiting())};
}

Duration measure_test_time() {
    // The loop resembles a usual solution: it does arithmetic on a table that fits the second-level cache.
    std::vector<std::uint32_t> table(std::size_t{1} << 16);
    std::iota(table.begin(), table.end(), 1U);
    Duration best = Duration::max();
    for (int round = 0; round < 10; ++round) {
        const Duration start = cpu_time_of_thread();
        std::uint32_t state = 1;
        for (int step = 0; step < 3'000'000; ++step) {
            std::uint32_t& cell = table[(state >> 8U) % table.size()];
            state = state * 1'664'525U + 1'013'904'223U + cell % 1009U;
            cell += state;
        }
        const volatile std::uint32_t kept = state;
        static_cast<void>(kept);
        best = std::min(best, cpu_time_of_thread() - start);
    }
    return best;
}

Words differences_between(const std::vector<WorkerReport>& workers) {
    Words sentences;
    if (workers.empty()) return sentences;
    const auto [fastest, slowest] = std::ranges::minmax_element(workers, {}, &WorkerReport::test_time);
    if (const double ratio = to_seconds(slowest->test_time) / to_seconds(fastest->test_time);
        ratio > tolerated_slowness) {
        sentences.push_back(
            fmt::format("{} takes {:.1f} times as long as {}, so a program near the time limit may pass on "
                        "only one of them.",
                        slowest->name, ratio, fastest->name));
    }
    compare_workers(workers, "their grader", &WorkerReport::grader_version, sentences);
    compare_workers(workers, "their sandbox", &WorkerReport::sandbox, sentences);
    std::set<std::string> codes;
    for (const WorkerReport& worker : workers) {
        for (const auto& [code, toolchain] : worker.toolchains) codes.insert(code);
    }
    for (const std::string& code : codes) {
        const auto toolchain_of = [&](const WorkerReport& worker) {
            return worker.toolchains.contains(code) ? worker.toolchains.at(code) : ToolchainReport();
        };
        compare_workers(
            workers, code, [&](const WorkerReport& worker) { return toolchain_of(worker).version; },
            sentences);
        compare_workers(
            workers, "their recipe for " + code,
            [&](const WorkerReport& worker) { return toolchain_of(worker).recipe.substr(0, 8); }, sentences);
    }
    return sentences;
}

std::string outline_of(const WorkerPoolStatus& status) {
    std::string outline = status.outage + join(status.warnings, " ");
    for (const Words& needs : status.unmet_needs) outline += join(needs, " ");
    for (const WorkerReport& worker : status.workers)
        outline += fmt::format("{} {} {}", worker.name, worker.busy, worker.is_draining);
    return outline;
}

}  // namespace grader::jobs

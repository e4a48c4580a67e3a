// This file measures how far past its CPU time limit an endless loop gets before the sandbox stops it.
#include <fmt/core.h>

#include <algorithm>

#include "base/bundle.hpp"
#include "base/files.hpp"
#include "bench.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace bench {
namespace {

Row overshoot_with(grader::runner::Host& host, const grader::Blob& program) {
    constexpr int runs = 21;
    grader::runner::Sandbox sandbox(host);
    std::vector<double> overshoots_ms;
    for (int run = 0; run < runs; ++run) {
        grader::runner::RunRequest request{.command = {}, .program = program};
        request.command.arguments = {"./spin"};
        // The limits differ, so that the runs do not all end at the same offset from the kernel's ticks.
        request.command.limits.cpu = grader::Duration(200'000 + 1'370 * run);
        const grader::runner::RunResult result = sandbox.run(request).result;
        if (result.ending != grader::runner::Ending::cpu_limit)
            throw std::runtime_error("the loop was not stopped for its time");
        overshoots_ms.push_back(1000 * grader::to_seconds(result.cpu - request.command.limits.cpu));
    }
    std::ranges::sort(overshoots_ms);
    return {"CPU time past the limit, " + to_string(host.limiting()),
            overshoots_ms.back(),
            " ms",
            Row::Goal::at_most,
            5,
            fmt::format("the worst of {} runs; the median is {:.2f} ms", runs, overshoots_ms[runs / 2])};
}

}  // namespace

std::vector<Row> stopping_accuracy(const fs::path& folder) {
    build_c(folder / "spin", "int main(void) { for (volatile unsigned i = 0;; ++i) {} }\n");
    const grader::Blob program(grader::pack({{"spin", true, grader::read_file(folder / "spin")}}));

    grader::runner::Host best;
    std::vector<Row> rows = {overshoot_with(best, program)};
    if (best.limiting() != grader::runner::Limiting::watch) {
        grader::runner::Host watching({.limiting = grader::runner::Limiting::watch});
        rows.push_back(overshoot_with(watching, program));
    }
    return rows;
}

}  // namespace bench

#include "authoring/time_limit.hpp"

#include <thread>

#include "base/process.hpp"
#include "problem/package/package.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(DerivedTimeLimit, DoesNotRestOnATimeThatWasTakenUnderLoad) {
    const TestFolder files;
    fs::permissions(files.path(), fs::perms::all);
    // The solution is slow while this file exists, as a real one is while the machine is busy.
    const std::string marker = files.write("busy/load", "");
    files.write("p/problem.yaml", "limits: {time_multiplier: 10}\n");
    files.write("p/data/secret/1.in", "\n");
    files.write("p/data/secret/1.ans", "\n");
    files.write("p/submissions/accepted/a.c",
                "#include <stdio.h>\n#include <time.h>\nint main() { if (fopen(\"" + marker +
                    "\", \"r\")) while (clock() < 250000) {} }\n");
    runner::Host host;
    host.expose(files.path("busy"));
    runner::Cache cache(files.path("cache"));
    runner::Executor executor(host, cache, 2);
    runner::Languages languages(runner::load_recipes({}), executor);
    Diagnostics warnings;
    const problem::Package package = problem::load_package(files.path("p"), warnings);
    const auto derived_limit = [&] {
        problem::Problem problem = package.problem;
        judge::Observer observer;
        authoring::derive_time_limit(problem, package.timing,
                                     authoring::read_labelled_submissions(package, languages, warnings), {},
                                     {executor, languages}, observer, {});
        return problem.limits.time;
    };
    {
        const std::jthread load([](const std::stop_token& stop) {
            while (!stop.stop_requested()) output_of(built_program("sandbox-probe"), {"spin", "200"});
        });
        EXPECT_GT(derived_limit(), std::chrono::seconds(2));
    }
    fs::remove(marker);
    EXPECT_EQ(derived_limit(), std::chrono::seconds(1));
}

}  // namespace grader::testing

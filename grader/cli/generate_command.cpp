#include <fmt/core.h>

#include "authoring/generate.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "report/json.hpp"

namespace grader {
namespace {

json::array json_names(const std::vector<std::string>& names) {
    json::array list;
    for (const std::string& name : names) list.push_back(json_text(name));
    return list;
}

std::string render_generation(const ProblemReport& report, const Generation& generation,
                              const Options& options) {
    const Style style = output_style();
    std::string text;
    if (options.verbose) {
        for (const std::string& name : generation.written) text += "wrote " + style.line(name) + "\n";
        for (const std::string& name : generation.removed) text += "removed " + style.line(name) + "\n";
    }
    return text + fmt::format("{}: {}; {} written, {} unchanged, {} removed\n",
                              style.line(report.name, Tone::strong), count_of(report.test_count, "test"),
                              count_of(generation.written.size(), "file"), generation.unchanged,
                              generation.removed.size());
}

}  // namespace

Status generate_command(const Options& options) {
    Runtime runtime(options);
    json::array problems;
    Status worst = Status::done;
    for (const std::string& path : options.problems) {
        ProblemReport report{path};
        Generation generation;
        const Status status = work_on_problem(report, options, runtime, [&](const Package& package) {
            if (package.unpacked)
                throw InputError(path, "is an archive, which generate does not write into",
                                 "unpack it first");
            if (package.format == Format::polygon)
                throw InputError(path, "is a Polygon package, which generate does not write into",
                                 "judge and verify make its tests in the cache");
            ProgressBar progress(options);
            generation = generate(package, options.force, runtime.tools(), progress, runtime.stop());
            for (const Diagnostic& finding : generation.findings.all()) report.findings.add(finding);
            return generation.findings.has_errors() ? Status::found_something : Status::done;
        });
        worst = std::max(worst, status);
        print_diagnostics(report.findings.all(), options);
        problems.emplace_back(json::object{{"name", json_text(report.name)},
                                           {"diagnostics", json_of(report.findings.all(), path)},
                                           {"written", json_names(generation.written)},
                                           {"removed", json_names(generation.removed)},
                                           {"unchanged", generation.unchanged}});
        if (options.json) continue;
        print(status == Status::done
                  ? render_generation(report, generation, options)
                  : output_style().line(report.name, Tone::strong) + ": nothing was written\n");
    }
    if (options.json) print(json_document({{"sandbox", json_of(runtime.sandbox())}, {"problems", problems}}));
    return worst;
}

}  // namespace grader

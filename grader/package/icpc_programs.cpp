#include "package/icpc_programs.hpp"

namespace grader {
namespace {

void find_examples(Package& package, Diagnostics& diagnostics) {
    for (const fs::path& folder : entries_of(package.root / "submissions")) {
        if (!fs::is_directory(folder)) continue;
        const std::string label = folder.filename();
        const std::optional<Expectation> expectation = expectation_of_folder(label);
        if (!expectation) {
            diagnostics.warning(
                folder, 0, "is not named after a verdict, so nothing is expected of its submissions",
                "use accepted, wrong_answer, time_limit_exceeded, run_time_error or rejected");
        }
        for (const fs::path& path : entries_of(folder)) {
            package.examples.push_back({{label + "/" + path.filename().string(), {path}}, expectation});
        }
    }
}

}  // namespace

void read_programs(Package& package, Diagnostics& diagnostics) {
    const fs::path& root = package.root;
    find_examples(package, diagnostics);
    if (const fs::path path = root / "submissions" / "submissions.yaml"; fs::exists(path)) {
        diagnostics.warning(path, 0, "is not read; only the folders say what is expected");
    }
    for (const fs::path& path : entries_of(root / "input_validators")) {
        package.input_validators.push_back({"input_validators/" + path.filename().string(), {path}});
    }
    if (!entries_of(root / "output_validator").empty()) {
        package.problem.checker = ProgramSource{"output_validator", {root / "output_validator"}}.read();
    }
    // Passing over any of these would give wrong verdicts.
    for (const char* folder : {"output_validators", "static_validator", "include", "graders"}) {
        if (!entries_of(root / folder).empty())
            diagnostics.error(root / folder, 0, "grader cannot judge a problem that has this folder");
    }
}

}  // namespace grader

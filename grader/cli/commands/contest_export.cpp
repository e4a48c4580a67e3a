#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "cli/contest_setup.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "judge/reports/report_json.hpp"
#include "server/api/contest_package.hpp"

namespace grader::cli {

Status export_contest(const Options& given) {
    Options options = given;
    options.contest = options.problems.front();
    const fs::path state = state_folder_of(options);
    contest::Store store(state, contest::Store::Use::read);
    jobs::ProblemStore problem_store(state / contest::problem_store_name);
    const contest::Repository repository(store);
    const std::vector<runner::Recipe> recipes = runner::load_recipes(runner::Languages::override_folder());
    // Nothing changes it, so no lock has to be held.
    const contest::ContestState& contest = repository.read().state;
    std::vector<const runner::Recipe*> languages;
    for (const runner::Recipe& recipe : recipes) {
        if (std::ranges::count(contest.settings.languages, recipe.code) > 0) languages.push_back(&recipe);
    }
    ZipWriter zip;
    server::api::add_contest_package(
        zip, {repository, store, problem_store, recipes, languages, {"", "", contest::Role::admin}});
    write_output_file(options.output, zip.finish().view(), 0600);

    Diagnostics findings;
    if (!contest.schedule.finalised)
        findings.warning(options.contest, 0, "is not finalised, and the ICPC Resolver wants one that is",
                         "finalise it on the Admin page");
    print_diagnostics(findings.all(), options);
    print(options.json
              ? json_document({{"output", json_text(options.output)},
                               {"diagnostics", json_of(findings.all(), options.contest)}})
              : fmt::format(
                    "Wrote {}, with {}. It holds their sources, and results that may still be frozen.\n",
                    printable_line(options.output), count_of(contest.submissions.size(), "submission")));
    return Status::done;
}

}  // namespace grader::cli

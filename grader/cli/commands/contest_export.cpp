#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "cli/contest_setup.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "judge/reports/report_json.hpp"
#include "server/api/contest_package.hpp"

namespace grader::cli {

Status export_contest(const ContestLocation& location, const std::string& output, bool prints_json) {
    const fs::path state = location.state_folder();
    contest::Store store(state, contest::Store::Use::read);
    jobs::ProblemStore problem_store(state / contest::problem_store_name);
    const contest::Repository repository(store);
    const std::vector<runner::Recipe> recipes = runner::load_recipes(runner::Languages::override_folder());
    // Nothing in this process changes the state, so the lock need not be held.
    const contest::ContestState& contest = repository.read().state;
    std::vector<const runner::Recipe*> languages;
    for (const runner::Recipe& recipe : recipes) {
        if (std::ranges::count(contest.settings.languages, recipe.code) > 0) languages.push_back(&recipe);
    }
    ZipWriter zip;
    server::api::add_contest_package(
        zip, {repository, store, problem_store, recipes, languages, {"", "", contest::Role::admin}});
    write_output_file(output, zip.finish().view(), 0600);

    Diagnostics findings;
    if (!contest.schedule.finalised)
        findings.warning(location.folder, 0, "is not finalised, and the ICPC Resolver wants one that is",
                         "finalise it on the Admin page");
    print_diagnostics(findings.all());
    print(prints_json
              ? json_document({{"output", json_text(output)},
                               {"diagnostics", json_of(findings.all(), location.folder)}})
              : fmt::format(
                    "Wrote {}, with {}. It holds their sources, and results that may still be frozen.\n",
                    printable_line(output), count_of(contest.submissions.size(), "submission")));
    return Status::done;
}

}  // namespace grader::cli

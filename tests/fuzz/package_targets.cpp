// The folders that setters, instructors and hosts write.
#include <algorithm>

#include "base/text.hpp"
#include "contest/config/accounts_editor.hpp"
#include "contest/config/contest_folder.hpp"
#include "course/assignment.hpp"
#include "course/term/course_settings.hpp"
#include "course/term/graded_folder.hpp"
#include "fuzz/targets.hpp"
#include "problem/package/manifest.hpp"
#include "problem/statement/latex_source.hpp"
#include "problem/statement/markdown.hpp"
#include "runner/language/recipe.hpp"
#include "site/site_folder.hpp"

namespace grader::fuzz {
namespace {

void read_statement(const problem::Package& loaded, Diagnostics& warnings) {
    const std::optional<problem::StatementSource> source = problem::find_statement(loaded);
    if (!source || source->format == problem::StatementFormat::pdf) return;
    problem::StatementFolder folder(source->file, warnings);
    if (source->format != problem::StatementFormat::markdown) {
        problem::prepare_latex(*source, loaded.constants, folder);
        return;
    }
    problem::StatementWriter writer(*source, {{"1", "2"}}, folder);
    problem::write_markdown(source->markdown.value_or(problem::with_constants(
                                folder.read_text(source->file.filename()), loaded.constants)),
                            writer);
    require(!contains(ascii_lower(writer.finish().markup), "<script"), "a statement brings no script");
}

}  // namespace

void package(std::string_view input) {
    const fs::path folder = lay_out(files_in(input));
    refusable<InputError>([&] {
        Diagnostics warnings;
        const problem::Package loaded = problem::load_package(folder, warnings);
        require(!warnings.has_errors(), "a package with an error is refused");
        for (const auto& [name, recipe] : loaded.plan.tests)
            require(is_safe_relative_path(name), "a generated test lies in the data folder");
        for (const auto& [name, made] : problem::Manifests::read(loaded).shared)
            require(is_safe_relative_path(name), "a manifest names only files in the data folder");
        for (const auto& [name, place] : loaded.places)
            require(place.answer.empty() || is_safe_relative_path(place.answer),
                    "an answer lies in the data folder");
        read_statement(loaded, warnings);
    });
}

void settings(std::string_view input) {
    const Files files = files_in(input);
    const fs::path folder = lay_out(files);
    refusable<InputError>([&] {
        Diagnostics warnings;
        const contest::ContestFolder contest = contest::read_contest_folder(folder, warnings);
        for (const contest::ListedAccount& listed : contest.accounts) {
            require(listed.account.team_id.empty() ||
                        std::ranges::count(contest.teams, listed.account.team_id, &contest::Team::id) == 1,
                    "an account's team is listed once");
        }
        if (const File* accounts = find_file(files, "accounts.yaml");
            accounts != nullptr && contest.accounts.size() > 1 && contest.accounts.front().entry)
            contest::edit_accounts(accounts->content, accounts->name,
                                   {{{0, "new"}}, {{{"username", "added"}}}});
    });
    if (course::is_assignment(folder)) refusable<InputError>([&] { course::load_assignment(folder); });
    if (fs::exists(folder / "languages"))
        refusable<InputError>([&] { runner::load_recipes(folder / "languages"); });
}

void site_folder(std::string_view input) {
    const fs::path folder = lay_out(files_in(input));
    refusable<InputError>([&] {
        Diagnostics warnings;
        site::read_site_settings(folder);
        site::read_accounts_and_archive(folder, "secret", warnings);
    });
    if (!course::is_course(folder)) return;
    refusable<InputError>([&] {
        for (const std::string& id : course::read_course_settings(folder).assignments) {
            require(is_safe_relative_path(id), "an assignment lies in its course's folder");
            course::Assignment assignment = course::load_assignment(folder / id);
            for (const fs::path& graded : course::find_graded_folders(folder, id))
                course::read_graded_folder(graded, assignment);
        }
    });
}

}  // namespace grader::fuzz

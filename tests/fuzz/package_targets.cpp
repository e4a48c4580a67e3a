// The folders that setters, instructors and hosts write.
#include <algorithm>

#include "base/text.hpp"
#include "contest/config/accounts_editor.hpp"
#include "contest/config/contest_folder.hpp"
#include "course/assignment.hpp"
#include "fuzz/targets.hpp"
#include "problem/package/manifest.hpp"
#include "problem/statement/latex_source.hpp"
#include "problem/statement/markdown.hpp"
#include "runner/language/recipe.hpp"

namespace grader::fuzz {
namespace {

void read_statement(const Package& loaded, Diagnostics& warnings) {
    const std::optional<StatementSource> source = find_statement(loaded);
    if (!source || source->format == StatementFormat::pdf) return;
    StatementFolder folder(source->file, warnings);
    if (source->format != StatementFormat::markdown) {
        prepare_latex(*source, loaded.constants, folder);
        return;
    }
    StatementWriter writer(*source, {{"1", "2"}}, folder);
    write_markdown(with_constants(folder.read_text(source->file.filename()), loaded.constants), writer);
    require(!contains(ascii_lower(writer.finish().markup), "<script"), "a statement brings no script");
}

}  // namespace

void package(std::string_view input) {
    const fs::path folder = lay_out(files_in(input));
    refusable<InputError>([&] {
        Diagnostics warnings;
        const Package loaded = load_package(folder, warnings);
        require(!warnings.has_errors(), "a package with an error is refused");
        for (const auto& [name, recipe] : loaded.plan.tests)
            require(is_safe_relative_path(name), "a generated test lies in the data folder");
        for (const auto& [name, made] : Manifests::read(loaded.root, loaded.data).shared)
            require(is_safe_relative_path(name), "a manifest names only files in the data folder");
        read_statement(loaded, warnings);
    });
}

void settings(std::string_view input) {
    const Files files = files_in(input);
    const fs::path folder = lay_out(files);
    refusable<InputError>([&] {
        Diagnostics warnings;
        const ContestFolder contest = read_contest_folder(folder, warnings);
        for (const ListedAccount& listed : contest.accounts) {
            require(listed.account.team_id.empty() ||
                        std::ranges::count(contest.teams, listed.account.team_id, &Team::id) == 1,
                    "an account's team is listed once");
        }
        if (const File* accounts = find_file(files, "accounts.yaml");
            accounts != nullptr && contest.accounts.size() > 1 && contest.accounts.front().entry)
            edit_accounts(accounts->content, accounts->name, {{{0, "new"}}, {{{"username", "added"}}}});
    });
    if (is_assignment(folder)) refusable<InputError>([&] { load_assignment(folder); });
    if (fs::exists(folder / "languages")) refusable<InputError>([&] { load_recipes(folder / "languages"); });
}

}  // namespace grader::fuzz

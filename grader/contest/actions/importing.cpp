#include "contest/actions/importing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/log.hpp"
#include "base/secrets.hpp"
#include "contest/actions/accounts.hpp"
#include "contest/actions/merging.hpp"
#include "contest/actions/roster_ids.hpp"

namespace grader::contest {
namespace {

/// Returns the records for the passwords that have changed. Hashing is slow, so one hash over all passwords
/// is checked first. If it matches, no password has changed.
std::vector<Record> changed_passwords(const Repository& repository, const ContestFolder& folder,
                                      judge::Observer& observer) {
    std::string all;
    std::vector<std::string> known;
    for (const ListedAccount& listed : folder.accounts) {
        all += Digest::of_parts(listed.account.id, listed.password).hex();
        known.push_back(imported_value(repository.read().state, "password/" + listed.account.id));
    }
    const std::string known_all = imported_value(repository.read().state, "passwords");
    if (!known_all.empty() && password_matches(known_all, all)) return {};
    observer.expect(known.size());
    observer.working_on("hashing passwords");
    std::vector<std::string> hashes(known.size());
    parallel_for(known.size(), available_cores(), [&](std::size_t index) {
        const std::string& password = folder.accounts[index].password;
        if (!password.empty() && (known[index].empty() || !password_matches(known[index], password)))
            hashes[index] = hash_password(password);
        observer.advance(1);
    });
    std::vector<Record> records = {Import{"passwords", hash_password(all)}};
    for (std::size_t index = 0; index < hashes.size(); ++index) {
        const std::string& id = folder.accounts[index].account.id;
        if (!hashes[index].empty())
            records.insert(records.end(),
                           {Credential{id, hashes[index]}, Import{"password/" + id, hashes[index]}});
    }
    return records;
}

bool is_in_problem_store(jobs::ProblemStore& problem_store, const std::string& package) {
    try {
        problem_store.get(package);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// Prepares a problem whose package is new or has changed. Once a problem has submissions, only an admin can
/// replace its package.
std::optional<PreparedProblem> changed_package(Service& service, const ListedProblem& listed,
                                               judge::Observer& observer, Diagnostics& diagnostics,
                                               const std::stop_token& stop) {
    std::string package;
    std::string known;
    bool is_in_use = false;
    {
        const ReadView read_view = service.repository.read();
        if (const ContestProblem* problem = read_view->problems.get(listed.problem.id))
            package = problem->package;
        known = imported_value(read_view.state, package_import_id(listed.problem.id));
        is_in_use = std::ranges::any_of(read_view->submissions, [&](const auto& entry) {
            return entry.second.problem_id == listed.problem.id;
        });
    }
    if (!is_in_use)
        return prepare_problem(service.problem_store, service.judge_context, listed,
                               is_in_problem_store(service.problem_store, package) ? known : "", observer,
                               diagnostics, stop);
    if (has_changed(service.judge_context.executor.host(), listed, known)) {
        diagnostics.warning(listed.package, 0,
                            "has changed, but has submissions, so the earlier package stays in use",
                            "replace it on the admin's Packages page");
    } else if (!is_in_problem_store(service.problem_store, package)) {
        // Preparing the problem again repairs its files in the problem store, provided that the generated
        // files are identical to the originals.
        prepare_problem(service.problem_store, service.judge_context, listed, "", observer, diagnostics,
                        stop);
    }
    service.problem_store.get(package);
    return std::nullopt;
}

void require_same_contest(const Service& service, const ContestFolder& folder) {
    if (const std::string id = service.repository.read()->settings.id;
        !id.empty() && id != folder.settings.id) {
        throw InputError(
            service.state_folder,
            fmt::format("holds the contest {}, not {}", in_quotes(id), in_quotes(folder.settings.id)),
            "give --state another folder, or put that id into contest.yaml");
    }
}

/// Requests read the list of languages without a lock, so it is set only once.
void offer_languages(Service& service, std::vector<const runner::Recipe*> languages,
                     Diagnostics& diagnostics) {
    if (service.languages.offered.empty()) {
        service.languages.offered = std::move(languages);
    } else if (languages != service.languages.offered) {
        diagnostics.warning(service.folder.path, 0,
                            "has other languages, which are offered only after a restart");
    }
}

/// Prepares the packages that have changed. A site's archive goes on without a package that is broken, so
/// such a problem is removed from `folder` unless an earlier package of it is stored.
std::vector<std::optional<PreparedProblem>> changed_packages(Service& service, ContestFolder& folder,
                                                             judge::Observer& observer,
                                                             Diagnostics& diagnostics,
                                                             const std::stop_token& stop) {
    std::vector<std::optional<PreparedProblem>> prepared;
    for (ListedProblem& listed : std::exchange(folder.problems, {})) {
        Diagnostics found;
        std::optional<PreparedProblem> package;
        found.attempt([&] { package = changed_package(service, listed, observer, found, stop); });
        for (Diagnostic finding : found.all()) {
            if (folder.place == ContestPlace::site_itself &&
                std::exchange(finding.severity, Severity::warning) == Severity::error)
                finding.message += ", so the package is left out";
            diagnostics.add(std::move(finding));
        }
        if (found.has_errors() && !service.repository.read()->problems.contains(listed.problem.id)) continue;
        folder.problems.push_back(std::move(listed));
        prepared.push_back(std::move(package));
    }
    diagnostics.throw_if_errors();
    return prepared;
}

/// Imports everything or nothing. Throws InputError, and adds a warning for each change that comes too late.
void import_changes(Service& service, ContestFolder folder, judge::Observer& observer,
                    Diagnostics& diagnostics, const std::stop_token& stop) {
    const std::vector<std::optional<PreparedProblem>> prepared =
        changed_packages(service, folder, observer, diagnostics, stop);
    const std::vector<Record> passwords = changed_passwords(service.repository, folder, observer);

    service.repository.change([&](Transaction& transaction) {
        merge_folder(transaction, with_public_team_ids(folder, service.store.secret(), transaction), prepared,
                     diagnostics);
        for (const Record& record : passwords) {
            if (const auto* credential = std::get_if<Credential>(&record)) {
                set_password(transaction, *credential);
            } else {
                transaction.put.push_back(record);
            }
        }
    });
}

}  // namespace

void import_folder(Service& service, const ImportCallbacks& callbacks, const std::stop_token& stop) {
    Diagnostics findings;
    std::optional<ContestFolder> folder;
    findings.attempt([&] { folder = service.folder.read(findings); });
    if (folder) {
        require_same_contest(service, *folder);
        findings.attempt([&] {
            offer_languages(service, callbacks.choose_languages(*folder), findings);
            import_changes(service, *folder, *callbacks.make_progress(), findings, stop);
        });
    }
    // A site's courses go on whatever is wrong with its own files, once its accounts have been imported.
    const bool is_site = service.folder.place == ContestPlace::site_itself;
    if (const ReadView read_view = service.repository.read();
        is_site ? read_view->settings.id.empty() : read_view->submissions.empty())
        findings.throw_if_errors();
    callbacks.report(findings);
    if (!findings.has_errors()) return;
    const ReadView read_view = service.repository.read();
    for (const auto& [id, problem] : read_view->problems) service.problem_store.get(problem.package);
    if (service.languages.offered.empty())
        service.languages.offered =
            callbacks.choose_languages({.path = service.folder.path, .settings = read_view->settings});
    log::warning(fmt::format("nothing that has changed in the folder is used; the {} goes on as it was",
                             is_site ? "site" : "contest"));
}

}  // namespace grader::contest

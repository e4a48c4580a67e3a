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

/// Imports everything or nothing. Throws InputError, and adds a warning for each change that comes too late.
void import_changes(Service& service, const ContestFolder& folder, judge::Observer& observer,
                    Diagnostics& diagnostics, const std::stop_token& stop) {
    std::vector<std::optional<PreparedProblem>> prepared(folder.problems.size());
    for (std::size_t index = 0; index < prepared.size(); ++index) {
        diagnostics.attempt([&] {
            prepared[index] = changed_package(service, folder.problems[index], observer, diagnostics, stop);
        });
    }
    diagnostics.throw_if_errors();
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
    findings.attempt([&] { folder = read_contest_folder(service.folder, findings); });
    if (folder) {
        require_same_contest(service, *folder);
        findings.attempt([&] {
            service.languages.offered = callbacks.choose_languages(*folder);
            import_changes(service, *folder, *callbacks.make_progress(), findings, stop);
        });
    }
    if (service.repository.read()->submissions.empty()) findings.throw_if_errors();
    callbacks.report(findings);
    if (!findings.has_errors()) return;
    const ReadView read_view = service.repository.read();
    for (const auto& [id, problem] : read_view->problems) service.problem_store.get(problem.package);
    service.languages.offered =
        callbacks.choose_languages({.path = service.folder, .settings = read_view->settings});
    log::warning("nothing that has changed in the folder is used; the contest goes on as it was");
}

}  // namespace grader::contest

#include "contest/actions/importing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/secrets.hpp"
#include "contest/actions/merging.hpp"
#include "contest/actions/roster_ids.hpp"

namespace grader {
namespace {

/// Hashing is slow, so one hash of them all tells whether any password has changed.
std::vector<Record> changed_passwords(Service& service, const ContestFolder& folder, Observer& observer) {
    std::string all;
    std::vector<std::string> known;
    for (const ListedAccount& listed : folder.accounts) {
        all += Digest::of_parts(listed.account.id, listed.password).hex();
        known.push_back(imported_value(service.ledger.read().state, "password/" + listed.account.id));
    }
    const std::string known_all = imported_value(service.ledger.read().state, "passwords");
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

bool is_on_shelf(Service& service, const std::string& package) {
    try {
        service.shelf.get(package);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// Once there are submissions, only an admin changes what they are judged by.
std::optional<PreparedProblem> changed_package(Service& service, const ListedProblem& listed,
                                               Observer& observer, Diagnostics& diagnostics,
                                               const std::stop_token& stop) {
    std::string package;
    std::string known;
    bool is_in_use = false;
    {
        const Reading reading = service.ledger.read();
        if (const ContestProblem* problem = reading->problems.get(listed.problem.id))
            package = problem->package;
        known = imported_value(reading.state, package_import_id(listed.problem.id));
        is_in_use = std::ranges::any_of(reading->submissions, [&](const auto& entry) {
            return entry.second.problem_id == listed.problem.id;
        });
    }
    if (!is_in_use)
        return prepare_problem(service, listed, is_on_shelf(service, package) ? known : "", observer,
                               diagnostics, stop);
    if (has_changed(service, listed, known)) {
        diagnostics.warning(listed.package, 0,
                            "has changed, but has submissions, so the earlier package stays in use",
                            "replace it on the admin's Packages page");
    } else if (!is_on_shelf(service, package)) {
        // This mends the shelf's files, as long as they come out the same.
        prepare_problem(service, listed, "", observer, diagnostics, stop);
    }
    service.shelf.get(package);
    return std::nullopt;
}

}  // namespace

void require_same_contest(const Service& service, const ContestFolder& folder) {
    if (const std::string id = service.ledger.read()->settings.id; !id.empty() && id != folder.settings.id) {
        throw InputError(
            service.state_folder,
            fmt::format("holds the contest {}, not {}", in_quotes(id), in_quotes(folder.settings.id)),
            "give --state another folder, or put that id into contest.yaml");
    }
}

void import_folder(Service& service, const ContestFolder& folder, Observer& observer,
                   Diagnostics& diagnostics, const std::stop_token& stop) {
    std::vector<std::optional<PreparedProblem>> prepared(folder.problems.size());
    for (std::size_t index = 0; index < prepared.size(); ++index) {
        diagnostics.attempt([&] {
            prepared[index] = changed_package(service, folder.problems[index], observer, diagnostics, stop);
        });
    }
    diagnostics.throw_if_errors();
    const std::vector<Record> passwords = changed_passwords(service, folder, observer);

    service.ledger.change([&](Edit& edit) {
        merge_folder(edit, with_public_team_ids(folder, service.store.secret(), edit), prepared, diagnostics);
        for (const Record& record : passwords) {
            if (const auto* credential = std::get_if<Credential>(&record)) {
                set_password(edit, *credential);
            } else {
                edit.put.push_back(record);
            }
        }
    });
}

}  // namespace grader

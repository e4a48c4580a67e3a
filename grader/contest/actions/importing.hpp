// This file brings the contest's folder into its database, each time the server starts or reads its files
// again.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "contest/service.hpp"

namespace grader::contest {

/// The caller supplies the steps of an import that may print to the terminal.
struct ImportCallbacks {
    /// Returns the languages that teams may use. Throws if there are none.
    std::function<std::vector<const runner::Recipe*>(const ContestFolder&)> choose_languages;
    /// Returns an observer, which lives while the problems are prepared and the passwords are hashed.
    std::function<std::unique_ptr<judge::Observer>()> make_progress;
    /// Receives the warnings, and the errors that do not stop the contest.
    std::function<void(const Diagnostics&)> report;
};

/// Imports all of the folder's changes or none. If the folder has errors, a contest without submissions
/// throws InputError, and a contest with submissions reports the errors and goes on unchanged. A state folder
/// that belongs to another contest is always an InputError.
void import_folder(Service& service, const ImportCallbacks& callbacks, const std::stop_token& stop);

}  // namespace grader::contest

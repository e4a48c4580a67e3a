// Source files on a page.
#pragma once

#include "base/bundle.hpp"
#include "contest/rules/records.hpp"
#include "server/mount.hpp"

namespace grader::server::pages {

/// With line numbers, and unless the id is 0 a link to download each file.
std::string sources_markup(const Mount& mount, contest::Id submission_id, const Files& files);

/// The lines that differ, among a few that do not. Empty if none does.
std::string changes_markup(const Files& before, const Files& after);

}  // namespace grader::server::pages

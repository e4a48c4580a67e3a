// This file renders source files, and the changes between two submissions.
#pragma once

#include "base/bundle.hpp"
#include "contest/rules/records.hpp"
#include "server/mount.hpp"

namespace grader::server::pages {

/// Renders the files with line numbers. Each file has a download link unless `submission_id` is 0.
std::string sources_markup(const Mount& mount, contest::Id submission_id, const Files& files);

struct LineComment {
    std::string file;
    std::size_t line = 0;
    std::string text;
};

/// Renders the files with line numbers, and each comment beneath its line.
std::string commented_sources_markup(const Files& files, const std::vector<LineComment>& comments);

/// Renders the changed lines with some context. The text is empty if the files are equal.
std::string changes_markup(const Files& before, const Files& after);

}  // namespace grader::server::pages

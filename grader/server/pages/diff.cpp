#include "server/pages/diff.hpp"

#include <git2/global.h>
#include <git2/patch.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

namespace grader::server::pages {
namespace {

void check_git(int status) {
    if (status < 0) throw std::runtime_error("libgit2 cannot compare the two files");
}

std::string text_of_lines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text.append(line).append("\n");
    return text;
}

DiffLine diff_line_of(const git_diff_line& line) {
    using enum DiffLine::Kind;
    return {line.origin == GIT_DIFF_LINE_ADDITION   ? added
            : line.origin == GIT_DIFF_LINE_DELETION ? removed
                                                    : kept,
            std::string(line.content, line.content_len - 1)};
}

}  // namespace

std::vector<DiffLine> diff_lines(const std::vector<std::string>& before,
                                 const std::vector<std::string>& after) {
    static const int started = git_libgit2_init();
    check_git(started);
    git_diff_options options;
    check_git(git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION));
    options.flags = GIT_DIFF_FORCE_TEXT;
    const std::string old_text = text_of_lines(before);
    const std::string new_text = text_of_lines(after);
    git_patch* patch = nullptr;
    check_git(git_patch_from_buffers(&patch, old_text.data(), old_text.size(), nullptr, new_text.data(),
                                     new_text.size(), nullptr, &options));
    const std::unique_ptr<git_patch, decltype(&git_patch_free)> owner(patch, git_patch_free);

    std::vector<DiffLine> lines;
    int next_old_line = 1;
    for (std::size_t index = 0; index < git_patch_num_hunks(patch); ++index) {
        const git_diff_hunk* hunk = nullptr;
        std::size_t size = 0;
        check_git(git_patch_get_hunk(&hunk, &size, patch, index));
        if (hunk->old_start > next_old_line) lines.push_back({DiffLine::Kind::gap});
        next_old_line = std::max(hunk->old_start, 1) + hunk->old_lines;
        for (std::size_t at = 0; at < size; ++at) {
            const git_diff_line* line = nullptr;
            check_git(git_patch_get_line_in_hunk(&line, patch, index, at));
            lines.push_back(diff_line_of(*line));
        }
    }
    if (!lines.empty() && std::cmp_less_equal(next_old_line, before.size()))
        lines.push_back({DiffLine::Kind::gap});
    return lines;
}

}  // namespace grader::server::pages

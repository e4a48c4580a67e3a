#include "base/named_files.hpp"

#include <algorithm>
#include <climits>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader {

bool is_given_only_if_named(std::string_view name) {
    if (name == "node_modules") return true;
    return name.starts_with('.') && !name.starts_with("._") &&
           !contains("/.git/.hg/.svn/.grader/.venv/.DS_Store/.ipynb_checkpoints/",
                     "/" + std::string(name) + "/");
}

void NamedFiles::add_names_in(const fs::path& file, std::string_view content) {
    const bool has_bare_names =
        file.extension() == ".sh" || ascii_lower(file.filename().native()) == "makefile";
    const std::string_view separators = has_bare_names ? "\"'`/\\ \t<>|;()=" : "\"'`/\\";
    const std::string text = decode_unicode(content.substr(0, MiB));
    for (std::string_view line : split_lines(text)) {
        line = trim(line);
        if (has_bare_names && line.starts_with('#')) continue;
        for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1) {
            end = std::min(line.find_first_of(separators, start), line.size());
            if (end - start <= NAME_MAX) names_.emplace(line.substr(start, end - start));
        }
    }
}

bool NamedFiles::covers(const std::vector<std::string>& parts) const {
    bool is_package = false;
    for (const std::string& part : parts) {
        if (is_junk_file(part) && !is_given_only_if_named(part)) return false;
        if ((is_package || part.starts_with('.')) && !has(part)) return false;
        is_package = part == "node_modules";
    }
    return true;
}

void walk_submission(const fs::path& path, const std::vector<std::string>& parts,
                     const SubmissionVisitor& visit) {
    constexpr std::size_t deepest = 32;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (fs::is_regular_file(status)) visit(path, parts, false);
    if (!fs::is_directory(status) || parts.size() > deepest || !visit(path, parts, true)) return;
    for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(path, error), {})) {
        std::vector<std::string> inner = parts;
        inner.push_back(entry.filename());
        walk_submission(entry, inner, visit);
    }
}

}  // namespace grader

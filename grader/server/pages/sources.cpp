#include "server/pages/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "server/pages/diff.hpp"
#include "server/pages/templates.hpp"

namespace grader::server::pages {
namespace {

constexpr Bytes max_shown_source = 512 * KiB;
constexpr std::size_t max_shown_lines = 20'000;

/// The part of a file that fits on the page.
struct ShownSource {
    std::vector<std::string> lines;
    bool is_cut = false;
};

/// Shares a page's limits on bytes and lines among the files of one submission.
class SourceBudget {
public:
    ShownSource take(std::string_view content) {
        if (bytes_ == 0 || lines_ == 0) return {{}, !content.empty()};
        // Detecting the encoding needs the whole file, so the file is decoded before it is cut.
        const std::string whole = replace_all(decode_text(content), "\r\n", "\n");
        const std::string text = abridged(whole, bytes_);
        const std::vector<std::string_view> lines = split_lines(text);
        ShownSource shown{{}, whole.size() > bytes_ || lines.size() > lines_};
        for (const std::string_view line : std::span(lines).first(std::min(lines.size(), lines_)))
            shown.lines.push_back(printable(line));
        bytes_ -= std::min(bytes_, whole.size());
        lines_ -= shown.lines.size();
        return shown;
    }

private:
    Bytes bytes_ = max_shown_source;
    std::size_t lines_ = max_shown_lines;
};

json::object change_values(const ShownSource& before, const ShownSource& after) {
    using enum DiffLine::Kind;
    json::array lines;
    for (const auto& [kind, text] : diff_lines(before.lines, after.lines)) {
        const char* key = kind == added     ? "is_added"
                          : kind == removed ? "is_removed"
                          : kind == kept    ? "is_kept"
                                            : "is_gap";
        lines.push_back({{key, true}, {"text", text}});
    }
    return {{"has_lines", !lines.empty()},
            {"lines", std::move(lines)},
            {"is_cut", before.is_cut || after.is_cut}};
}

}  // namespace

std::string sources_markup(const Mount& mount, contest::Id submission_id, const Files& files) {
    json::array values;
    SourceBudget budget;
    for (const File& file : files) {
        const ShownSource shown = budget.take(file.content);
        values.push_back(
            {{"name", printable(file.name)},
             {"link",
              submission_id != 0 ? fmt::format("/source/{}/{}", submission_id, values.size() + 1) : ""},
             {"size", format_size(file.content.size())},
             {"lines", json::array(shown.lines.begin(), shown.lines.end())},
             {"is_cut", shown.is_cut}});
    }
    return render_part(mount, "sources", {{"files", std::move(values)}});
}

std::string commented_sources_markup(const Files& files, const std::vector<LineComment>& comments) {
    json::array values;
    SourceBudget budget;
    for (const File& file : files) {
        const ShownSource shown = budget.take(file.content);
        json::array lines;
        for (const std::string& line : shown.lines) {
            json::array texts;
            for (const LineComment& comment : comments) {
                if (comment.line == lines.size() + 1 && comment.file == printable(file.name))
                    texts.emplace_back(comment.text);
            }
            lines.push_back({{"text", line}, {"comments", std::move(texts)}});
        }
        values.push_back(
            {{"name", printable(file.name)}, {"lines", std::move(lines)}, {"is_cut", shown.is_cut}});
    }
    return render_part("commented_sources", {{"files", std::move(values)}});
}

std::string changes_markup(const Files& before, const Files& after) {
    std::map<std::string, std::pair<std::string_view, std::string_view>> versions;
    // If each submission has only one file, the two files are compared whatever their names are.
    const bool are_lone = before.size() == 1 && after.size() == 1;
    for (const File& file : before) versions[are_lone ? after.front().name : file.name].first = file.content;
    for (const File& file : after) versions[file.name].second = file.content;
    json::array files;
    SourceBudget budget_before;
    SourceBudget budget_after;
    for (const auto& [name, contents] : versions) {
        if (contents.first == contents.second) continue;
        json::object values =
            change_values(budget_before.take(contents.first), budget_after.take(contents.second));
        values["name"] = are_lone ? "" : printable(name);
        files.push_back(std::move(values));
    }
    return render_part("changes", {{"files", std::move(files)}});
}

}  // namespace grader::server::pages

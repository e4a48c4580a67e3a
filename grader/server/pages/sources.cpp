#include "server/pages/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/html.hpp"
#include "base/text.hpp"
#include "server/pages/diff.hpp"

namespace grader::server::pages {
namespace {

constexpr Bytes max_shown_source = 512 * KiB;
constexpr std::size_t max_shown_lines = 20'000;
constexpr std::size_t context_lines = 3;

/// The start of a file as a page shows it.
struct ShownSource {
    std::vector<std::string> lines;
    bool is_cut = false;
};

/// Shares a page's room among the files of one submission.
class SourceRoom {
public:
    ShownSource take(std::string_view content) {
        if (bytes_ == 0 || lines_ == 0) return {{}, !content.empty()};
        // Only the whole file tells its encoding, so it is decoded before it is cut.
        const std::string whole = replace_all(decode_text(content), "\r\n", "\n");
        const std::string text = abridged(whole, bytes_);
        const std::vector<std::string_view> lines = split_lines(text);
        ShownSource shown{{}, whole.size() > bytes_ || lines.size() > lines_};
        for (const std::string_view line : std::span(lines).first(std::min(lines.size(), lines_)))
            shown.lines.push_back(shown_in_page(line));
        bytes_ -= std::min(bytes_, whole.size());
        lines_ -= shown.lines.size();
        return shown;
    }

private:
    Bytes bytes_ = max_shown_source;
    std::size_t lines_ = max_shown_lines;
};

std::string file_changes(const ShownSource& before, const ShownSource& after) {
    const std::optional<std::vector<LineEdit>> edits = line_edits(before.lines, after.lines);
    if (!edits) return R"(<p class="faint">It has too many changes to list.</p>)";
    using enum LineEdit::Kind;
    const std::vector<LineEdit>& steps = *edits;
    const std::string rest =
        before.is_cut || after.is_cut ? R"(<p class="faint">The rest is too long to compare.</p>)" : "";
    const auto differs = [](const LineEdit& step) { return step.kind != kept; };
    if (std::ranges::none_of(steps, differs))
        return rest.empty()
                   ? R"(<p class="faint">Only its encoding or its line ends differ.</p>)"
                   : R"(<p class="faint">It is too long to compare. What is shown is unchanged.</p>)";
    std::string markup;
    bool was_shown = true;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const std::size_t first = at - std::min(at, context_lines);
        const auto near =
            std::span(steps).subspan(first, std::min(at + context_lines + 1, steps.size()) - first);
        const bool is_shown = std::ranges::any_of(near, differs);
        const auto& [kind, line] = steps[at];
        if (kind == added) markup += fmt::format("<ins>+ {}</ins>", line);
        if (kind == removed) markup += fmt::format("<del>- {}</del>", line);
        if (kind == kept && is_shown) markup += fmt::format("<span>  {}</span>", line);
        if (std::exchange(was_shown, is_shown) && !is_shown) markup += R"(<span class="faint">  …</span>)";
    }
    return fmt::format(R"(<pre class="changes" tabindex="0">{}</pre>{})", markup, rest);
}

}  // namespace

std::string sources_markup(const Mount& mount, contest::Id submission_id, const Files& files) {
    std::string markup;
    SourceRoom room;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const File& file = files[index];
        const std::string link = fmt::format(R"( <a href="{}/{}/{}">Download ({})</a>)", mount.url("/source"),
                                             submission_id, index + 1, format_size(file.content.size()));
        markup += fmt::format(R"(<h3 class="file"><bdi>{}</bdi>{}</h3>)", shown_in_page(file.name),
                              submission_id != 0 ? link : "");
        const ShownSource shown = room.take(file.content);
        markup += R"(<pre class="source" tabindex="0">)";
        for (const std::string& line : shown.lines) markup.append("<span>").append(line).append("\n</span>");
        markup += "</pre>";
        if (shown.is_cut) markup += R"(<p class="faint">The rest is too long to show here.</p>)";
    }
    return markup;
}

std::string changes_markup(const Files& before, const Files& after) {
    std::map<std::string, std::pair<std::string_view, std::string_view>> versions;
    // A lone file is the same file, whatever it is called.
    const bool are_lone = before.size() == 1 && after.size() == 1;
    for (const File& file : before) versions[are_lone ? after.front().name : file.name].first = file.content;
    for (const File& file : after) versions[file.name].second = file.content;
    std::string markup;
    SourceRoom room_before;
    SourceRoom room_after;
    for (const auto& [name, contents] : versions) {
        if (contents.first == contents.second) continue;
        if (!are_lone) markup += fmt::format(R"(<h3 class="file"><bdi>{}</bdi></h3>)", shown_in_page(name));
        markup += file_changes(room_before.take(contents.first), room_after.take(contents.second));
    }
    return markup;
}

}  // namespace grader::server::pages

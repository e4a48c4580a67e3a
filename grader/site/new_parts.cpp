#include "site/new_parts.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/base.hpp"
#include "base/bundle.hpp"
#include "base/display.hpp"
#include "base/fd.hpp"
#include "base/json.hpp"
#include "base/timestamp.hpp"
#include "base/yaml.hpp"
#include "contest/rules/contest.hpp"

namespace grader::site {
namespace {

constexpr const char* private_files = "/state/\n/accounts.yaml\n";

/// Writes out a node's content, so that two nodes can be compared whatever their layout is.
std::string content_of(const Yaml& node) {
    std::string text = node.is_text() ? quoted_value(node.text()) : "";
    for (const Yaml& item : node.is_list() ? node.items() : std::vector<Yaml>())
        text += "[" + content_of(item) + "]";
    for (const auto& [key, value] : node.is_map() ? node.entries() : std::vector<Yaml::Entry>())
        text += "{" + key.text() + " " + content_of(value) + "}";
    return text;
}

/// A key's lines are `first` to just before `end`. A key that is missing has no lines, at the end of the
/// file.
struct KeyLines {
    Words lines;
    std::ptrdiff_t first = 0;
    std::ptrdiff_t end = 0;
};

KeyLines lines_of_key(const std::string& text, const Yaml& yaml, const std::string& key) {
    KeyLines found;
    for (const std::string_view line : split_lines(text)) found.lines.emplace_back(line);
    found.first = found.end = std::ssize(found.lines);
    const auto entry =
        std::ranges::find(yaml.entries(), key, [](const Yaml::Entry& one) { return one.key.text(); });
    if (entry == yaml.entries().end()) return found;
    found.first = entry->key.line() - 1;
    if (entry + 1 != yaml.entries().end())
        found.end = std::max((entry + 1)->key.line() - 1, entry->key.line());
    const auto is_remark = [](std::string_view line) { return line.empty() || line.starts_with('#'); };
    while (found.end > found.first + 1 &&
           is_remark(trim(found.lines.at(static_cast<std::size_t>(found.end - 1)))))
        --found.end;
    return found;
}

/// Returns the lines as a text, after checking that the key has the wanted content and nothing else has
/// changed.
std::string checked_edit(const Words& lines, const Yaml& before, const fs::path& path, const std::string& key,
                         const std::string& wanted) {
    std::string text = join(lines, "\n") + "\n";
    Diagnostics faults;
    Yaml after;
    faults.attempt([&] { after = Yaml::parse(text, path); });
    const auto is_kept = [&](const Yaml::Entry& entry) {
        return entry.key.text() == key || content_of(after[entry.key.text()]) == content_of(entry.value);
    };
    if (!after.is_map() || content_of(after[key]) != wanted ||
        !std::ranges::all_of(before.entries(), is_kept))
        throw InputError(path, "has a layout in which " + in_quotes(key) + " cannot be changed safely",
                         "edit the file's text instead");
    return text;
}

Words write_new_folder(const fs::path& folder, const Files& files) {
    std::error_code error;
    if (folder.empty() ||
        (fs::exists(folder, error) && !(fs::is_directory(folder, error) && entries_of(folder).empty())))
        throw InputError(folder, "is there already", "choose a new or an empty folder");
    Words names;
    try {
        // A fresh repository may already have a .gitignore, whose lines are kept.
        for (const File& file : files) {
            const fs::path path = folder / names.emplace_back(file.name);
            write_durably(path, (fs::exists(path) ? read_file(path) + "\n" : "") + file.content);
        }
    } catch (const std::system_error& failure) {
        throw InputError(folder, "cannot be written: " + failure.code().message(), "choose another folder");
    }
    return names;
}

}  // namespace

std::string with_key(const std::string& text, const fs::path& path, const std::string& key,
                     const std::string& value) {
    const Yaml yaml = Yaml::parse(text, path);
    auto [lines, first, end] = lines_of_key(text, yaml, key);
    lines.insert(lines.erase(lines.begin() + first, lines.begin() + end), key + ": " + value);
    return checked_edit(lines, yaml, path, key, content_of(Yaml::parse(value, path)));
}

std::string with_item(const std::string& text, const fs::path& path, const std::string& key,
                      const std::string& item) {
    const Yaml yaml = Yaml::parse(text, path);
    auto [lines, first, end] = lines_of_key(text, yaml, key);
    const auto dashed = std::find_if(lines.begin() + first, lines.begin() + end,
                                     [](const std::string& line) { return trim(line).starts_with("- "); });
    if (dashed != lines.begin() + end) {
        const std::string line = dashed->substr(0, dashed->find('-')) + "- " + item;
        lines.insert(lines.begin() + end, line);
        return checked_edit(lines, yaml, path, key,
                            content_of(yaml[key]) + "[" + content_of(Yaml::parse(item, path)) + "]");
    }
    Words items = yaml[key].words();
    for (std::string& earlier : items) {
        const bool was_quoted = contains(text, '"' + earlier + '"') || contains(text, "'" + earlier + "'");
        if (was_quoted || !contest::is_contest_id(earlier)) earlier = quoted_value(earlier);
    }
    items.push_back(item);
    return with_key(text, path, key, "[" + join(items, ", ") + "]");
}

void write_durably(const fs::path& path, std::string_view content) {
    write_file_atomically(path, content);
    checked(::syncfs(open_or_throw(AT_FDCWD, path, O_RDONLY).get()), "cannot write " + path.native());
}

Words new_site(const fs::path& folder) {
    const std::string settings = fmt::format(
        "version: 1\nname: {}\ntime_zone: {}\n"
        "# languages: [c, cpp, java, python3]  # For the editor and the archive. The default is all that "
        "work.\n"
        "# series:\n#   - {{id: league, name: League, contests: [round1, round2], best: 5}}\n",
        quoted_value(valid_utf8(base_name(folder))), local_time_zone());
    return write_new_folder(folder, {{"site.yaml", false, settings}, {".gitignore", false, private_files}});
}

Words new_course(const fs::path& folder, const std::string& name, const std::string& time_zone) {
    const std::string settings = fmt::format(
        "version: 1\nname: {}\ntime_zone: {}\nassignments: []\nstaff: []\n\n"
        "counts: last  # Or best.\nsubmissions_per_day: 20  # To each assignment.\n"
        "late_days: 0  # For each student, over the term.\nmissing: 0  # Or blank.\ndrop_lowest: 0\n",
        quoted_value(name), time_zone);
    return write_new_folder(folder, {{"course.yaml", false, settings}, {".gitignore", false, private_files}});
}

Words new_site_contest(const fs::path& folder, const std::string& name, const std::string& time_zone,
                       const std::string& duration, bool has_scores) {
    const std::string settings =
        fmt::format("id: {}\nname: {}\ntime_zone: {}\nduration: {}\nscoreboard_type: {}\npractice: true\n",
                    quoted_value(base_name(folder)), quoted_value(name), time_zone, quoted_value(duration),
                    has_scores ? "score" : "pass-fail");
    return write_new_folder(folder, {{"contest.yaml", false, settings}, {"problems.yaml", false, "[]\n"}});
}

}  // namespace grader::site

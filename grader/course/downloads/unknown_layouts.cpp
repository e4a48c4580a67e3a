#include "course/downloads/unknown_layouts.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/display.hpp"
#include "base/text.hpp"
#include "course/downloads/brightspace.hpp"
#include "course/downloads/version_marks.hpp"
#include "course/selection/file_matching.hpp"

namespace grader::course {
namespace {

[[noreturn]] void refuse_layout(const fs::path& path, const std::string& what, const std::string& example) {
    throw InputError(
        path, "looks like " + what + " (" + in_quotes(example) + "), which grader does not read",
        "make a folder for each student, named by their id; or add --layout plain if it is that already");
}

/// Returns whether the name consists of `start`, a number, and a rest that begins with `next`. If `next` is
/// empty, the rest must be empty.
bool is_numbered(std::string_view name, std::string_view start, std::string_view next) {
    const std::size_t end = std::min(name.find_first_not_of("0123456789", start.size()), name.size());
    return name.starts_with(start) && end > start.size() &&
           (next.empty() ? end == name.size() : name.substr(end).starts_with(next));
}

/// ILIAS names a team member's folder like "Doe_Jane_jdoe_123".
bool is_ilias_member(const std::string& name) {
    const Words parts = split(name, '_');
    return parts.size() >= 4 && is_numbered(parts.back(), "", "");
}

/// If `parts[at]` is a name that only an unsupported kind of download has, returns a description of that
/// download. Otherwise returns null.
const char* platform_behind(const Words& parts, std::size_t at) {
    const std::string& name = parts[at];
    const std::string outer = at > 0 ? parts[at - 1] : "";
    if (name == "submission_metadata.yml" ||
        (is_numbered(outer, "assignment_", "_export") && is_numbered(name, "submission_", "")))
        return "Gradescope's export of submissions";
    if (contains(name, "Submission attachment(s)") || (name == "timestamp.txt" && outer.ends_with(')')))
        return "a download from Sakai";
    if ((is_numbered(outer, "Team ", "") || is_numbered(outer, "Team_", "")) && is_ilias_member(name))
        return "a download of teams from ILIAS";
    if (is_numbered(name, "Question_", "_-_") || is_numbered(name, "Q_", "_-_") ||
        (is_numbered(outer, "Q", " - ") && at == 1 && contains(parts.back(), "Attempt")))
        return "a download of a Moodle quiz";
    if (at <= 1 && starts_like_brightspace(name) && name.find(" - ") != name.rfind(" - "))
        return "a download from Brightspace with dates in an unknown form";
    return nullptr;
}

/// Returns whether the name has a date with a time of day, as "2026-10-05-23-59" and "20261005_2359" are.
bool has_time_stamp(std::string name) {
    std::ranges::replace_if(name, [](char c) { return contains("-_.: T", {&c, 1}); }, '-');
    std::ranges::replace_if(name, is_digit, '9');
    return std::ranges::any_of(
        std::array{"9999-99-99-99-99", "9999-99-99-9999", "99999999-9999", "99-99-9999-99-99"},
        [&](const char* shape) { return contains(name, shape); });
}

bool is_a_problems_name(std::string_view name, const Words& problem_ids) {
    return std::ranges::any_of(problem_ids, [&](const std::string& id) {
        return name_mentions(name, id) && name_mentions(id, name);
    });
}

/// Google's forms join a file's name and its student's name, as in "util - Jane Doe.h". This refuses such
/// names, unless one side is the same in all of them or is a problem's id, which shows that the other side is
/// the student.
void refuse_joined_names(const TopEntries& tops, const Words& problem_ids, const fs::path& path) {
    std::set<std::string> before;
    std::set<std::string> after;
    std::string example;
    for (const auto& [name, entries] : tops) {
        const std::string stem = stem_of_upload(without_version_marks(name, Platform::none).name);
        const std::size_t gap = stem.rfind(" - ");
        if (is_folder(entries) || gap == std::string::npos) continue;
        const std::string first = stem.substr(0, gap);
        const std::string last = stem.substr(gap + 3);
        // A number beside a name, as in "0042 - Jane Doe", is that student's id.
        if (is_numbered(first, "", "") || is_numbered(last, "", "")) continue;
        before.insert(is_a_problems_name(first, problem_ids) ? "" : first);
        after.insert(is_a_problems_name(last, problem_ids) ? "" : last);
        example = name;
    }
    if (before.size() > 1 && after.size() > 1)
        refuse_layout(path, "files from Google Classroom or Forms", example);
}

}  // namespace

void refuse_other_platforms(const std::vector<ListedFile>& all, const fs::path& path) {
    constexpr std::size_t deepest_sign = 4;
    std::set<std::string> tops;
    std::set<std::string> marked_tops;
    const char* platform = nullptr;
    std::string example;
    for (const ListedFile& entry : all) {
        if (entry.parts.size() > 1) tops.insert(entry.parts.front());
        for (std::size_t at = 0; at < std::min(entry.parts.size(), deepest_sign); ++at) {
            const char* found = platform_behind(entry.parts, at);
            if (found == nullptr) continue;
            platform = found;
            example = join(std::span(entry.parts).first(at + 1), "/");
            if (at == 0) refuse_layout(path, platform, example);
            marked_tops.insert(entry.parts.front());
        }
    }
    // A platform's typical name within one student's folder proves nothing, so at least half of the top-level
    // entries must have such a name.
    if (platform != nullptr && 2 * marked_tops.size() >= tops.size()) refuse_layout(path, platform, example);
}

void refuse_unless_students(const TopEntries& tops, const Words& problem_ids, const fs::path& path) {
    Words stamped;
    Words folders;
    for (const auto& [name, entries] : tops) {
        if (has_time_stamp(name)) stamped.push_back(name);
        if (is_folder(entries)) folders.push_back(name);
    }
    if (stamped.size() > 1 && 2 * stamped.size() >= tops.size())
        refuse_layout(path, "a platform's download with a name for each attempt", stamped.front());
    const auto is_a_problem = [&](const std::string& name) { return is_a_problems_name(name, problem_ids); };
    if (folders.size() > 1 && std::ranges::all_of(folders, is_a_problem))
        refuse_layout(path, "a folder for each problem", folders.front());
    refuse_joined_names(tops, problem_ids, path);
}

}  // namespace grader::course

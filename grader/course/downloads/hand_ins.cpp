#include "course/downloads/hand_ins.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/downloads/blackboard.hpp"
#include "course/downloads/brightspace.hpp"
#include "course/downloads/canvas.hpp"
#include "course/downloads/layout_detection.hpp"
#include "course/downloads/loose_files.hpp"
#include "course/downloads/version_marks.hpp"

namespace grader::course {
namespace {

/// Returns whether `name` is a file that instructors keep beside the hand-ins, such as a roster.
bool is_instructors_file(const std::string& name) {
    const fs::path lower = ascii_lower(name);
    return lower.stem() == "readme" || lower == "index.html" ||
           contains(" .csv .tsv .xls .xlsx .ods .yaml .yml ", " " + lower.extension().string() + " ");
}

/// Splits the name of a file that is directly in the folder of hand-ins into a student and the problem `id`.
/// For the problem "sum", the files "jane_sum_v2.py", "janeSum.py" and "sum-jane.py" are all Jane's.
std::optional<PlatformName> split_at_problem(const std::string& name, const std::string& stem,
                                             const std::string& id) {
    const std::string lower = ascii_lower(stem);
    const auto is_gap = [&](std::size_t at) {
        return at >= lower.size() || contains("_-. (", lower.substr(at, 1));
    };
    const std::size_t at = lower.rfind(ascii_lower(id));
    if (at == std::string::npos || !is_gap(at + id.size())) return std::nullopt;
    std::string owner;
    if (at == 0) {
        owner = stem.substr(std::min(id.size() + 1, stem.size()));
    } else if (is_gap(at - 1) || (stem[at] != lower[at] && stem[at - 1] == lower[at - 1])) {
        owner = stem.substr(0, stem.find_last_not_of("_-. ", at - 1) + 1);
    }
    if (owner.empty()) return std::nullopt;
    return PlatformName{{owner, owner},
                        at == 0 ? id + name.substr(std::min(stem.size(), name.size()))
                                : name.substr(std::min(at, name.size() - 1))};
}

/// Returns whether two names that a platform gives under one id can belong to one person or group.
bool names_agree(const Claim& first, const Claim& second) {
    const auto words = [](const Claim& claim) {
        // Brightspace follows a group's name with the member who handed in, and that part may differ.
        const std::size_t end =
            claim.platform == Platform::brightspace ? claim.name.find(" - ") : std::string::npos;
        return join(plain_words(claim.name.substr(0, end)), "");
    };
    // Canvas drops the letters outside ASCII from the names in a quiz's download.
    const auto is_shortened = [](const Claim& claim, const Claim& whole) {
        return claim.platform == Platform::canvas && ascii_core(claim.name) == ascii_core(whole.name) &&
               std::ranges::none_of(claim.name, [](char c) { return (c & 0x80) != 0; });
    };
    return first.name == second.name || first.name.empty() || second.name.empty() ||
           words(first) == words(second) || is_shortened(first, second) || is_shortened(second, first);
}

/// Warns if the encoding of a name had to be guessed, because a wrongly decoded name matches nobody on the
/// roster.
void warn_of_guessed_names(const TopEntries& tops, const fs::path& path, Diagnostics& warnings) {
    const auto guessed = std::ranges::find_if(tops, [](const auto& top) {
        return std::ranges::all_of(top.second, &ListedFile::has_guessed_name) &&
               std::ranges::any_of(top.first, [](char c) { return (c & 0x80) != 0; });
    });
    if (guessed != tops.end())
        warnings.warning(path, 0,
                         "has names that are not in UTF-8, and one is read as " + in_quotes(guessed->first),
                         "if that looks wrong, name the hand-ins by the students' ids");
}

class Sorter {
public:
    Sorter(const DetectedLayout& level, const HandInOptions& options, const fs::path& path)
        : found{level.layout, {}, level.spool},
          path_(path),
          ids_(options.problem_ids),
          canvas_users_(options.roster) {
        if (ids_.size() == 1) ids_.clear();
        std::ranges::sort(ids_, std::greater(), &std::string::size);
        for (const auto& [name, entries] : level.tops) {
            const std::string stem = stem_of_upload(without_version_marks(name, Platform::none).name);
            ++(stem == stem_of_upload(name) ? versions_[stem].first : versions_[stem].second);
        }
        if (level.layout == Layout::blackboard) receipts_.emplace(level.tops, path);
    }

    /// Adds the top-level entry `name` to its student's hand-in. Returns false for a file that belongs to no
    /// student.
    bool add(const std::string& name, std::vector<ListedFile> entries) {
        std::optional<PlatformName> read = read_name(name);
        if (read && receipts_) {
            if (read->file.empty() && receipts_->has_files(*read)) return true;
            if (read->file.empty()) read->file = "attempt.txt";
            receipts_->complete(name, *read);
        }
        if (!read && !is_folder(entries) && is_instructors_file(name)) return false;
        if (!read) read = is_folder(entries) ? PlatformName{{name, name}} : read_own_name(name);
        read->claim.has_guessed_name = std::ranges::all_of(entries, &ListedFile::has_guessed_name);
        const auto [place, is_new] =
            places_.try_emplace({read->claim.platform, read->claim.id}, found.all.size());
        if (is_new) found.all.push_back({read->claim});
        if (const Claim& first = found.all[place->second].claim; !names_agree(first, read->claim))
            throw InputError(
                path_,
                "is read in the layout " + layout_names()[static_cast<std::size_t>(found.layout)] + ", but " +
                    in_quotes(first.name) + " and " + in_quotes(read->claim.name) + " have the same id " +
                    in_quotes(first.id),
                "add --layout plain if no platform made these names, or else grade one download at a time");
        if (read->claim.platform == Platform::none && !is_folder(entries))
            loose_files.push_back(
                {name, entries.front().fault.empty() ? entries.front().path : "", place->second});
        for (ListedFile& entry : entries) {
            entry.parts.front() = read->file;
            std::erase(entry.parts, "");
            reveal_hidden(entry);
            if (entry.parts.empty() && entry.fault.empty()) continue;
            if (entry.parts.empty()) entry.parts = {name};
            for (const std::string& folder : {read->folder, entry.problem_folder}) {
                if (!folder.empty()) entry.parts.insert(entry.parts.begin(), folder);
            }
            found.all[place->second].uploads.push_back(
                {std::move(entry), read->serial, read->is_late, read->submitted});
        }
        return true;
    }

    /// Moodle numbers the participants anew for each assignment, so the downloads of two assignments do not
    /// fit together. This sets `may_have_more` for each student who appears under two numbers.
    void mark_renumbered_participants(Diagnostics& warnings) {
        std::map<std::string, std::set<std::string>> problems_by_name;
        for (const HandIn& hand_in : found.all)
            problems_by_name[hand_in.claim.name].merge(problems_in(hand_in));
        bool is_told = false;
        for (HandIn& hand_in : found.all) {
            if (hand_in.claim.platform != Platform::moodle ||
                problems_in(hand_in) == problems_by_name[hand_in.claim.name])
                continue;
            hand_in.may_have_more = true;
            if (std::exchange(is_told, true)) continue;
            warnings.warning(
                path_, 0, in_quotes(hand_in.claim.name) + " has another number in each of Moodle's downloads",
                "grade each of Moodle's assignments by itself, with its own worksheet");
        }
    }

    HandIns found;
    std::vector<LooseFile> loose_files;

private:
    static std::set<std::string> problems_in(const HandIn& hand_in) {
        std::set<std::string> problems;
        for (const UploadedFile& upload : hand_in.uploads) {
            if (!upload.problem_folder.empty()) problems.insert(upload.problem_folder);
        }
        return problems;
    }

    std::optional<PlatformName> read_name(const std::string& name) const {
        if (found.layout == Layout::canvas) return canvas_users_.read_name(name, path_);
        std::optional<PlatformName> read = read_platform_name(name, platform_of(found.layout));
        if (!read && found.layout == Layout::brightspace && starts_like_brightspace(name))
            throw InputError(path_,
                             "is from Brightspace, but " + in_quotes(name) + " has no date that can be read",
                             "download it again with the account's locale set to English");
        return read;
    }

    /// Reads the name of a loose file that is named after its student.
    PlatformName read_own_name(const std::string& name) const {
        // "jane (1).py" beside "jane.py" is a later upload of Jane's. But a browser also numbers the files of
        // many students who chose the same name, so only a few such files count as later uploads.
        constexpr int max_later_uploads = 3;
        std::string stem = stem_of_upload(without_version_marks(name, Platform::none).name);
        if (const auto [plain, marked] = versions_.at(stem); plain == 0 || marked > max_later_uploads)
            stem = stem_of_upload(name);
        for (const std::string& id : ids_) {
            if (std::optional<PlatformName> read = split_at_problem(name, stem, id)) return std::move(*read);
        }
        return {{stem, stem}, name};
    }

    const fs::path& path_;
    Words ids_;
    std::optional<BlackboardReceipts> receipts_;
    CanvasUsers canvas_users_;
    /// For each stem, this counts the names without a version mark, and the names with one.
    std::map<std::string, std::pair<int, int>> versions_;
    std::map<std::pair<Platform, std::string>, std::size_t> places_;
};

}  // namespace

const Words& layout_names() {
    static const Words names = {"canvas", "moodle", "plain", "gradescope", "blackboard", "brightspace"};
    return names;
}

Platform platform_of(Layout layout) {
    return std::array{Platform::canvas, Platform::moodle,     Platform::none,
                      Platform::none,   Platform::blackboard, Platform::brightspace}
        .at(static_cast<std::size_t>(layout));
}

HandIns find_hand_ins(const fs::path& path, const FileKinds& kinds, const HandInOptions& options,
                      Diagnostics& warnings) {
    std::error_code error;
    if (!fs::exists(path, error)) throw InputError(path, "there is no such file or folder");
    DetectedLayout level = find_class_level(path, kinds, options);
    if (level.layout == Layout::gradescope) {
        HandIn only;
        for (auto& [name, entries] : level.tops) {
            for (ListedFile& entry : entries) only.uploads.push_back({std::move(entry)});
        }
        return {level.layout, {std::move(only)}, level.spool};
    }
    warn_of_guessed_names(level.tops, path, warnings);
    Sorter sorter(level, options, path);
    for (auto& [name, entries] : level.tops) {
        // Brightspace adds a page that lists the students' comments.
        if (level.layout == Layout::brightspace && name == "index.html") continue;
        if (!sorter.add(name, std::move(entries)))
            warnings.warning(path, 0, in_quotes(name) + " is taken for nobody's hand-in");
    }
    mark_related_loose_files(sorter.found.all, sorter.loose_files, kinds, options, path, warnings);
    sorter.mark_renumbered_participants(warnings);
    return std::move(sorter.found);
}

}  // namespace grader::course

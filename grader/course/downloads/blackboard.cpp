#include "course/downloads/blackboard.hpp"

#include <fcntl.h>

#include <algorithm>
#include <climits>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::course {
namespace {

/// Returns what follows the label in a line such as "Name: Jane Doe (jdoe)". The label itself is ignored,
/// because it is in the course's language.
std::string after_label(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon == std::string_view::npos ? "" : composed(trim(line.substr(colon + 1)));
}

/// Returns whether `text` starts like `shape`, in which "9" stands for any digit.
bool starts_with_shape(std::string_view text, std::string_view shape) {
    return std::ranges::equal(text.substr(0, shape.size()), shape,
                              [](char c, char wanted) { return wanted == '9' ? is_digit(c) : c == wanted; });
}

}  // namespace

std::optional<PlatformName> read_blackboard_name(std::string_view name) {
    constexpr std::string_view shape = "_9999-99-99-99-99-99";
    std::size_t at = name.find('_');
    while (at != std::string_view::npos && !starts_with_shape(name.substr(at), shape))
        at = name.find('_', at + 1);
    if (at == std::string_view::npos) return std::nullopt;
    // The word "attempt" before the time is in the course's language.
    const std::size_t word = name.substr(0, at).rfind('_');
    const std::string owner(name.substr(0, word == std::string_view::npos ? 0 : word));
    const std::string_view rest = name.substr(at + shape.size());
    if (!contains(owner, "_") || (rest != ".txt" && (rest.size() < 2 || rest.front() != '_')))
        return std::nullopt;
    std::string time(name.substr(at + 1, shape.size() - 1));
    time[10] = ' ';
    time[13] = time[16] = ':';
    return with_attempt_time(
        {{owner, "", Platform::blackboard}, std::string(rest == ".txt" ? "" : rest.substr(1))}, time);
}

BlackboardReceipts::BlackboardReceipts(const TopEntries& tops, const fs::path& path) {
    std::set<std::pair<std::string, std::string>> owners;
    for (const auto& [name, entries] : tops) {
        const std::optional<PlatformName> read = read_blackboard_name(name);
        if (!read) continue;
        for (const ListedFile& entry : entries) owners.emplace(read->claim.id, entry.problem_folder);
        if (read->file.empty()) {
            read_receipt(read->claim.id, entries.front());
        } else {
            with_files_.emplace(read->claim.id, read->serial);
        }
    }
    std::map<std::string, std::string> title_of_problem;
    for (const auto& [owner, problem] : owners) {
        const std::string title = title_in(owner, path);
        claims_.try_emplace(owner, Claim{owner.substr(title.size() + 1), "", Platform::blackboard});
        const std::string& first = title_of_problem.try_emplace(problem, title).first->second;
        if (first != title)
            throw InputError(
                path, "mixes Blackboard's assignments " + in_quotes(first) + " and " + in_quotes(title),
                "grade one at a time, or put each into a folder that is named after its problem");
    }
}

void BlackboardReceipts::read_receipt(const std::string& owner, const ListedFile& receipt) {
    const Fd file = receipt.fault.empty() ? try_open(AT_FDCWD, receipt.path, O_RDONLY | O_NOFOLLOW) : Fd();
    if (!file || receipt.type != ListedFile::Type::file) return;
    const std::string text = decode_text(read_at(file.get(), 0, std::min(file_size(file.get()), MiB)));
    const std::vector<std::string_view> lines = split_lines(text);
    for (std::size_t at = 1; at < lines.size(); ++at) {
        // For each file, the receipt has an indented line with the original name, and then a line with the
        // name in the download.
        const std::string downloaded = after_label(lines[at]);
        if (!downloaded.starts_with(owner + "_") || trim(lines[at - 1]).size() == lines[at - 1].size())
            continue;
        const std::optional<PlatformName> read = read_blackboard_name(downloaded);
        const Words parts = parts_of_entry(after_label(lines[at - 1]));
        // A student's comment is in the receipt too and could imitate these lines, so a receipt may rename
        // only its owner's files.
        if (read && read->claim.id == owner && !parts.empty() && parts.back().size() <= NAME_MAX)
            original_names_[downloaded] = parts.back();
    }
    const std::string who = lines.empty() ? "" : after_label(lines.front());
    const std::size_t open = who.rfind(" (");
    const std::string login =
        open != std::string::npos && who.ends_with(')') ? who.substr(open + 2, who.size() - open - 3) : "";
    // The first line names a student with a login, or a group, which has only a name.
    for (const Claim& claim :
         {Claim{login, who.substr(0, open), Platform::blackboard}, Claim{who, who, Platform::blackboard}}) {
        if (claim.id.empty() || !owner.ends_with("_" + claim.id)) continue;
        claims_.try_emplace(owner, claim);
        titles_.insert(owner.substr(0, owner.size() - claim.id.size() - 1));
    }
}

std::string BlackboardReceipts::title_in(const std::string& owner, const fs::path& path) const {
    if (const auto known = claims_.find(owner); known != claims_.end())
        return owner.substr(0, owner.size() - known->second.id.size() - 1);
    for (std::size_t end = owner.find('_'); end != std::string::npos; end = owner.find('_', end + 1)) {
        if (std::ranges::count(owner, '_') == 1 || titles_.contains(owner.substr(0, end)))
            return owner.substr(0, end);
    }
    throw InputError(path,
                     "is from Blackboard, but nothing tells where the login starts in " + in_quotes(owner),
                     "give the whole download, with the .txt file of each attempt");
}

void BlackboardReceipts::complete(const std::string& name, PlatformName& read) const {
    read.claim = claims_.at(read.claim.id);
    if (const auto original = original_names_.find(name); original != original_names_.end())
        read.file = original->second;
}

}  // namespace grader::course

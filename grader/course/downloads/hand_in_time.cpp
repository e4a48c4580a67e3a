#include "course/downloads/hand_in_time.hpp"

#include <fcntl.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/fd.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "course/calendar_days.hpp"
#include "runner/language/toolchain.hpp"

namespace grader::course {
namespace {

struct Commit {
    Instant time;
    /// The oldest commit of a shallow clone seems to add every file, whenever that was written.
    bool is_boundary = false;
};

/// A repository's configuration can make git run any command, so git sees this one only through a stand-in
/// that has none.
std::optional<Commit> last_commit_to(const fs::path& repository, const std::set<std::string>& paths) {
    const std::vector<fs::path> gits = runner::find_on_path("git");
    std::error_code error;
    if (gits.empty() || repository.empty() || !fs::is_regular_file(repository / "HEAD", error))
        return std::nullopt;
    const Fd head = try_open(AT_FDCWD, repository / "HEAD", O_RDONLY | O_NOFOLLOW);
    if (!head) return std::nullopt;
    const TemporaryFolder stand_in;
    write_file_atomically(stand_in.path() / "HEAD", read_at(head.get(), 0, KiB));
    for (const char* name : {"objects", "refs", "packed-refs", "shallow"})
        fs::create_symlink(fs::absolute(repository) / name, stand_in.path() / name);
    Words arguments = {"--git-dir",
                       stand_in.path(),
                       "--literal-pathspecs",
                       "rev-list",
                       "--max-count=1",
                       "--timestamp",
                       "HEAD",
                       "--"};
    arguments.insert(arguments.end(), paths.begin(), paths.end());
    const std::string line = output_of(gits.front(), arguments).value_or("");
    std::uint32_t seconds = 0;
    if (std::from_chars(line.data(), line.data() + line.size(), seconds).ec != std::errc())
        return std::nullopt;
    const Fd shallow = try_open(AT_FDCWD, repository / "shallow", O_RDONLY | O_NONBLOCK);
    return Commit{Instant(std::chrono::seconds(seconds)),
                  shallow && contains(read_at(shallow.get(), 0, MiB), split_words(line).back())};
}

/// Of the last commit that changed a counted file. Unset unless each of them lies in a checkout.
HandInTime time_of_last_commit(const HandIn& hand_in, const std::vector<const UploadedFile*>& counted) {
    std::map<Words, const UploadedFile*> checkouts;
    for (const UploadedFile& upload : hand_in.uploads) {
        if (upload.type == ListedFile::Type::checkout)
            checkouts[{upload.parts.begin(), upload.parts.end() - 1}] = &upload;
    }
    std::map<const UploadedFile*, std::set<std::string>> paths;
    for (const UploadedFile* upload : counted) {
        Words folder(upload->parts.begin(), upload->parts.end() - 1);
        while (!folder.empty() && !checkouts.contains(folder)) folder.pop_back();
        if (!checkouts.contains(folder)) return {};
        paths[checkouts.at(folder)].insert(join(std::span(upload->parts).subspan(folder.size()), "/"));
    }
    std::optional<Instant> latest;
    Instant earliest{};
    for (const auto& [checkout, own] : paths) {
        const std::optional<Commit> commit = last_commit_to(checkout->path, own);
        if (!commit) return {};
        latest = std::max(latest, std::optional(commit->time));
        if (!commit->is_boundary) earliest = std::max(earliest, commit->time);
    }
    if (!latest || latest == earliest) return {latest, "its last commit"};
    return {latest, "a shallow clone, which needs git fetch --unshallow", std::nullopt, earliest};
}

std::optional<Instant> time_of_last_attempt(const std::vector<const UploadedFile*>& counted,
                                            const std::string& zone) {
    const auto last = std::ranges::max_element(counted, {}, &UploadedFile::serial);
    if (last == counted.end() || (*last)->submitted.empty()) return std::nullopt;
    try {
        return parse_instant((*last)->submitted, zone);
    } catch (const std::invalid_argument&) {
        return std::nullopt;  // The zone skips that time, so the platform has another.
    }
}

}  // namespace

HandInTime time_of_hand_in(const Student& student, const HandIn& hand_in,
                           const std::vector<const UploadedFile*>& counted, const Assignment& assignment) {
    HandInTime time{student.submitted, "the record"};
    if (time.at && student.is_date_alone) {
        time.source = "a record without the time of day";
        time.earliest = days_later(*time.at, -1, assignment.time_zone) + std::chrono::seconds(1);
    }
    for (const UploadedFile* upload : counted)
        time.is_marked_late = std::max(time.is_marked_late, upload->is_late);
    if (time.at || !(assignment.deadline || student.extended_deadline)) return time;
    if (hand_in.claim.platform != Platform::none) {
        // The files of a platform's download are as old as the download.
        time.at = time_of_last_attempt(counted, assignment.time_zone);
    } else if (assignment.hand_in_time == TimeSource::commit) {
        time = time_of_last_commit(hand_in, counted);
    } else if (assignment.hand_in_time == TimeSource::files) {
        time.source = "the time of its files";
        for (const UploadedFile* upload : counted) time.at = std::max(time.at, upload->modified);
    }
    return time;
}

}  // namespace grader::course

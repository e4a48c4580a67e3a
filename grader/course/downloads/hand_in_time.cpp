#include "course/downloads/hand_in_time.hpp"

#include <fcntl.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/fd.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "runner/language/toolchain.hpp"

namespace grader::course {
namespace {

/// Maps each file's path within a checkout to the place where the file can be read.
using CheckoutFiles = std::map<std::string, fs::path>;

/// Runs git on a student's repository. A repository's configuration can make git run any command, so git sees
/// only a stand-in folder that has symlinks to the objects and refs, and no configuration.
class StudentRepository {
public:
    StudentRepository(fs::path git, const fs::path& repository) : git_(std::move(git)) {
        std::error_code error;
        if (repository.empty() || !fs::is_regular_file(repository / "HEAD", error)) return;
        const Fd head = try_open(AT_FDCWD, repository / "HEAD", O_RDONLY | O_NOFOLLOW);
        if (!head) return;
        write_file_atomically(stand_in_.path() / "HEAD", read_at(head.get(), 0, KiB));
        for (const char* name : {"objects", "refs", "packed-refs", "shallow"})
            fs::create_symlink(fs::absolute(repository) / name, stand_in_.path() / name);
    }

    /// Returns the time of the last commit that changed any of `files`.
    HandInTime last_commit_to(const CheckoutFiles& files) const {
        Words paths;
        for (const auto& [path, place] : files) paths.push_back(path);
        const std::string line = run({"rev-list", "--max-count=1", "--timestamp", "HEAD"}, paths);
        std::uint32_t seconds = 0;
        if (std::from_chars(line.data(), line.data() + line.size(), seconds).ec != std::errc()) return {};
        if (const std::string edited = first_uncommitted(files, paths); !edited.empty())
            return {.why_unknown = abridged(edited, 100) + " has changes that were never committed"};
        const Timestamp time = from_unix_time(seconds);
        // The oldest commit of a shallow clone seems to add every file, whenever that file was written.
        const Fd shallow = try_open(AT_FDCWD, stand_in_.path() / "shallow", O_RDONLY | O_NONBLOCK);
        const bool is_oldest = shallow && contains(read_at(shallow.get(), 0, MiB), split_words(line).back());
        return {.at = time, .earliest = is_oldest ? Timestamp() : time};
    }

private:
    /// Returns what git prints, or an empty string if git fails.
    std::string run(Words arguments, const Words& paths) const {
        arguments.insert(arguments.begin(), {"--git-dir", stand_in_.path(), "--literal-pathspecs"});
        arguments.emplace_back("--");
        arguments.insert(arguments.end(), paths.begin(), paths.end());
        return output_of(git_, arguments).value_or("");
    }

    /// Returns the path of a file whose content is not that of HEAD, or an empty string if there is none.
    std::string first_uncommitted(const CheckoutFiles& files, const Words& paths) const {
        Words places;
        for (const auto& [path, place] : files) places.push_back(fs::absolute(place));
        const std::string committed = run({"ls-tree", "-r", "-z", "HEAD"}, paths);
        std::set<std::string> uncommitted(paths.begin(), paths.end());
        // A checkout on Windows may have CRLF where the commit has LF.
        for (const char* setting : {"core.autocrlf=false", "core.autocrlf=input"}) {
            if (uncommitted.empty()) break;
            const Words hashes =
                split_words(run({"-c", setting, "-c", "core.safecrlf=false", "hash-object"}, places));
            for (std::size_t at = 0; at < std::min(hashes.size(), paths.size()); ++at) {
                if (contains(committed, hashes[at] + '\t' + paths[at] + '\0')) uncommitted.erase(paths[at]);
            }
        }
        return uncommitted.empty() ? "" : *uncommitted.begin();
    }

    fs::path git_;
    TemporaryFolder stand_in_;
};

/// Returns the time of the last commit that changed a counted file. The time is unknown unless each counted
/// file is in a checkout and has no uncommitted changes.
HandInTime time_of_last_commit(const HandIn& hand_in, const std::vector<const UploadedFile*>& counted) {
    const std::vector<fs::path> gits = runner::find_on_path("git");
    if (gits.empty()) return {.why_unknown = "git is not installed"};
    std::map<Words, const UploadedFile*> checkouts;
    for (const UploadedFile& upload : hand_in.uploads) {
        if (upload.type == ListedFile::Type::checkout)
            checkouts[{upload.parts.begin(), upload.parts.end() - 1}] = &upload;
    }
    std::map<const UploadedFile*, CheckoutFiles> files;
    for (const UploadedFile* upload : counted) {
        // Only a regular file can be compared with a commit.
        if (upload->type != ListedFile::Type::file || upload->path.empty() || !upload->fault.empty())
            continue;
        Words folder(upload->parts.begin(), upload->parts.end() - 1);
        while (!folder.empty() && !checkouts.contains(folder)) folder.pop_back();
        if (!checkouts.contains(folder)) return {};
        files[checkouts.at(folder)][join(std::span(upload->parts).subspan(folder.size()), "/")] =
            upload->path;
    }
    HandInTime time;
    for (const auto& [checkout, own] : files) {
        HandInTime commit = StudentRepository(gits.front(), checkout->path).last_commit_to(own);
        if (!commit.at) return commit;
        time.at = std::max(time.at, commit.at);
        time.earliest = std::max(time.earliest, commit.earliest);
    }
    if (time.at == time.earliest) return {time.at, "its last commit"};
    time.source = "a shallow clone, which needs git fetch --unshallow";
    return time;
}

std::optional<Timestamp> time_of_last_attempt(const std::vector<const UploadedFile*>& counted,
                                              const std::string& zone) {
    const auto last = std::ranges::max_element(counted, {}, &UploadedFile::serial);
    if (last == counted.end() || (*last)->submitted.empty()) return std::nullopt;
    try {
        return parse_timestamp((*last)->submitted, zone);
    } catch (const std::invalid_argument&) {
        return std::nullopt;  // Daylight saving skips that time in `zone`, so `zone` must be wrong.
    }
}

}  // namespace

HandInTime time_of_hand_in(const Student& student, const HandIn& hand_in,
                           const std::vector<const UploadedFile*>& counted, const Assignment& assignment) {
    HandInTime time{student.submitted, "the instructor's record"};
    if (time.at && student.is_date_alone) {
        time.source = "a record without the time of day";
        time.earliest = days_later(*time.at, -1, assignment.time_zone) + std::chrono::seconds(1);
    }
    for (const UploadedFile* upload : counted)
        time.is_marked_late = std::max(time.is_marked_late, upload->is_late);
    if (time.at || !(assignment.deadline || student.extended_deadline)) return time;
    if (hand_in.claim.platform != Platform::none) {
        // Modification times are useless here, since the files of a platform's download are as old as the
        // download.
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

#include "course/grading_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/json/serialize.hpp>

#include "base/stored_form.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

constexpr std::string_view journal_heading = "grading folder, version ";
constexpr std::string_view folder_version = "1";
constexpr const char* journal_name = ".grader/written";
constexpr const char* records_name = ".grader/judged";

}  // namespace

GradingFolder::GradingFolder(fs::path path) : path_(std::move(path)) {
    try {
        fs::create_directories(path_);
        // The folder is private, because the records in it quote secret tests.
        if (::mkdir((path_ / ".grader").c_str(), 0700) != 0 && errno != EEXIST)
            throw_errno("cannot make a folder");
        lock_ = open_or_throw(AT_FDCWD, path_ / ".grader", O_RDONLY | O_DIRECTORY);
        if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
            throw InputError(path_, "is being written by another grader",
                             "wait for it, or choose another --output");
        read_journal();
        if (!fs::exists(path_ / journal_name))
            write_file_atomically(path_ / journal_name,
                                  fmt::format("{}{}\n", journal_heading, folder_version));
        journal_ = open_or_throw(AT_FDCWD, path_ / journal_name, O_WRONLY | O_APPEND);
    } catch (const std::system_error& error) {
        throw InputError(path_, "cannot be written as a folder: " + error.code().message(),
                         "choose another --output");
    }
}

void GradingFolder::read_journal() {
    const std::string journal = try_read(AT_FDCWD, path_ / journal_name).value_or("");
    for (const std::string_view line : split_lines(journal)) {
        if (line.starts_with(journal_heading) && trim(line.substr(journal_heading.size())) != folder_version)
            throw InputError(path_, "was written by a later grader",
                             "install that, or choose another --output");
        const std::size_t gap = line.find(' ');
        if (gap == std::string_view::npos || !Digest::from_hex(line.substr(0, gap))) continue;
        if (is_safe_relative_path(line.substr(gap + 1)))
            earlier_digests_[std::string(line.substr(gap + 1))].emplace(line.substr(0, gap));
    }
}

bool GradingFolder::was_written(const std::string& name, std::string_view content) {
    const auto earlier = earlier_digests_.find(name);
    return earlier != earlier_digests_.end() && earlier->second.contains(Digest::of(content).hex());
}

void GradingFolder::put_aside(const std::string& name) {
    const fs::path wanted = path_ / "replaced" / name;
    fs::path target = wanted;
    for (int number = 2; fs::exists(target); ++number)
        target.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().native(), number, wanted.extension().native()));
    fs::create_directories(target.parent_path());
    fs::rename(path_ / name, target);
    const std::lock_guard lock(mutex_);
    replaced_.push_back(name);
}

void GradingFolder::write(const std::string& name, std::string_view content) {
    const std::string digest = Digest::of(content).hex();
    {
        const std::lock_guard lock(mutex_);
        digests_[name] = digest;
    }
    const std::optional<std::string> present = try_read(AT_FDCWD, path_ / name);
    if (present == content) return;
    if (present && !was_written(name, *present)) put_aside(name);
    try {
        // The entry starts with a line break, in case a full disk cut the last entry short.
        write_all(journal_.get(), fmt::format("\n{} {}\n", digest, name));
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot write " + (path_ / name).string());
    }
    write_file_atomically(path_ / name, content);
}

fs::path GradingFolder::record_path(const Digest& key) {
    const std::lock_guard lock(mutex_);
    return path_ / records_name / *used_records_.insert(key.hex()).first;
}

std::optional<problem::Judgement> GradingFolder::recall(const Digest& key) {
    const std::string stored = try_read(AT_FDCWD, record_path(key)).value_or("");
    // The first line is a checksum, because a damaged record must never become a grade.
    const std::string_view record = std::string_view(stored).substr(stored.find('\n') + 1);
    if (!stored.starts_with(Digest::of_parts(key, record).hex())) return std::nullopt;
    return from_stored_form<problem::Judgement>(parse_stored(record));
}

void GradingFolder::remember(const Digest& key, const problem::Judgement& judgement) {
    const std::string record = boost::json::serialize(stored_form(judgement));
    write_file_atomically(record_path(key), Digest::of_parts(key, record).hex() + "\n" + record);
}

void GradingFolder::finish(Diagnostics& warnings) {
    for (const auto& [name, digests] : earlier_digests_) {
        const std::optional<std::string> stale =
            digests_.contains(name) ? std::nullopt : try_read(AT_FDCWD, path_ / name);
        if (stale && was_written(name, *stale)) {
            fs::remove(path_ / name);
        } else if (stale) {
            put_aside(name);
        }
    }
    for (const fs::path& record : entries_of(path_ / records_name)) {
        if (!used_records_.contains(record.filename())) fs::remove(record);
    }
    for (const char* folder : {".", "feedback", records_name}) remove_partial_files(path_ / folder);
    std::string journal = fmt::format("{}{}\n", journal_heading, folder_version);
    for (const auto& [name, digest] : digests_) journal += fmt::format("{} {}\n", digest, name);
    write_file_atomically(path_ / journal_name, journal);
    for (const std::string& name : replaced_) {
        warnings.warning(path_ / name, 0,
                         "was not as grader wrote it, and has moved to " + (path_ / "replaced").string(),
                         "to change a grade for good, use marks.csv or an override in assignment.yaml");
    }
}

}  // namespace grader::course

#include "contest/database/outputs.hpp"

#include <algorithm>
#include <map>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/log.hpp"

namespace grader::contest {
namespace {

/// This much disk space is kept free for submissions and verdicts.
constexpr Bytes reserved_disk_space = 256 * MiB;

/// Returns the disk space that a file takes. Even an empty file takes a block.
Bytes room_for(Bytes size) {
    return size + 4 * KiB;
}

}  // namespace

OutputStore::OutputStore(fs::path folder, Bytes capacity) : folder_(std::move(folder)), capacity_(capacity) {
    std::multimap<fs::file_time_type, fs::path> by_age;
    for (const fs::path& path : entries_of(folder_)) {
        if (fs::is_regular_file(path)) by_age.emplace(fs::last_write_time(path), path);
    }
    for (const auto& [time, path] : by_age)
        size_ += files_.emplace_back(path, room_for(fs::file_size(path))).second;
}

fs::path OutputStore::path_of(const Digest& run, std::size_t test) const {
    return folder_ / Digest::of_parts(run, test).hex();
}

void OutputStore::add(const fs::path& path, std::string_view output) {
    const std::lock_guard lock(mutex_);
    const Bytes room = room_for(output.size());
    for (; !files_.empty() && size_ + room > capacity_; files_.pop_front()) {
        fs::remove(files_.front().first);
        size_ -= files_.front().second;
    }
    if (fs::space(folder_.parent_path()).available < reserved_disk_space + room) return;
    write_file_atomically(path, output, 0400);
    size_ += files_.emplace_back(path, room).second;
}

void OutputStore::take_from(problem::Judgement& judgement, const Digest& run) {
    for (problem::TestResult& test : judgement.tests) {
        const std::optional<std::string> output = std::exchange(test.output, std::nullopt);
        try {
            if (output) add(path_of(run, test.index), *output);
        } catch (const std::runtime_error& fault) {
            log::warning(std::string("a failed test's output is not kept: ") + fault.what());
        }
    }
}

std::optional<Blob> OutputStore::find(const Digest& run, std::size_t test) {
    const std::lock_guard lock(mutex_);
    const fs::path path = path_of(run, test);
    return fs::exists(path) ? std::optional(Blob(read_file(path))) : std::nullopt;
}

}  // namespace grader::contest

// Records that belong together, one after another in a single file. Adding one costs a tenth of making a
// file.
//
// Each is added by one write to the end, so several graders may share a journal. The last record of a key
// counts. Each has a checksum, so damage is only a miss, and the next reader writes the journal anew.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/digest.hpp"
#include "base/fd.hpp"

namespace grader::runner {

/// Safe to use from many threads.
class Journal {
public:
    /// What a record takes besides its own bytes.
    static constexpr Bytes overhead = 2 * sizeof(Digest) + sizeof(Bytes);

    explicit Journal(std::string path) : path_(std::move(path)) {}

    /// Throws std::system_error.
    static void add(const std::string& path, const Digest& key, std::string_view record);

    std::optional<std::string> find(const Digest& key);
    std::size_t count();

private:
    /// Takes in what was added since the last look. Returns the open file, if there is one.
    Fd catch_up();
    /// False if it stopped at damage.
    bool index_new_records(int file, Bytes size);
    /// With only the records that count.
    void rewrite(int file);

    std::string path_;
    std::mutex mutex_;
    std::uint64_t inode_ = 0;
    Bytes indexed_size_ = 0;
    std::size_t outdated_ = 0;
    std::map<Digest, Bytes> offsets_;
};

}  // namespace grader::runner

// This file stores related records one after another in a single file. Appending a record costs a tenth as
// much as creating a file.
//
// A record is appended by a single write, so several grader processes may share a journal. The last record
// for a key replaces the earlier ones. Every record has a checksum, so damage is only a cache miss, and the
// next reader rewrites the journal.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/digest.hpp"
#include "base/fd.hpp"

namespace grader::runner {

/// This class is thread-safe.
class Journal {
public:
    /// Each record takes this many bytes besides its content.
    static constexpr Bytes overhead = 2 * sizeof(Digest) + sizeof(Bytes);

    explicit Journal(std::string path) : path_(std::move(path)) {}

    /// Appends a record to the journal at `path`. Throws std::system_error.
    static void add(const std::string& path, const Digest& key, std::string_view record);

    std::optional<std::string> find(const Digest& key);
    std::size_t count();

private:
    /// Indexes the records that were appended since the last call. Returns a descriptor of the journal file,
    /// or an empty Fd if that file cannot be opened.
    Fd catch_up();
    /// Returns false if a damaged record ended the indexing.
    bool index_new_records(int file, Bytes size);
    /// Rewrites the journal without its damaged and outdated records.
    void rewrite(int file);

    std::string path_;
    std::mutex mutex_;
    std::uint64_t inode_ = 0;
    Bytes indexed_size_ = 0;
    std::size_t outdated_ = 0;
    std::map<Digest, Bytes> offsets_;
};

}  // namespace grader::runner

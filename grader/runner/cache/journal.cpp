#include "runner/cache/journal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/file_stamp.hpp"
#include "base/files.hpp"

namespace grader::runner {
namespace {

struct JournalHeader {
    Digest key;
    Bytes size = 0;
    Digest checksum;

    static auto fields(auto& self) { return std::tie(self.key, self.size, self.checksum); }
};

constexpr Bytes header_size = Journal::overhead;
constexpr Bytes largest_record = 1 * MiB;
constexpr mode_t journal_mode = 0600;

std::string with_header(const Digest& key, std::string_view record) {
    return wire::encode(JournalHeader{key, record.size(), Digest::of_parts(key, record)}).append(record);
}

std::optional<JournalHeader> header_in(std::string_view bytes) {
    if (bytes.size() < header_size) return std::nullopt;
    const auto header = wire::decode<JournalHeader>(bytes.substr(0, header_size));
    return header.size <= largest_record ? std::optional(header) : std::nullopt;
}

std::optional<std::string> record_at(int file, Bytes offset, const Digest& key) {
    const std::optional<JournalHeader> header = header_in(read_at(file, offset, header_size));
    if (!header) return std::nullopt;
    std::string record = read_at(file, offset + header_size, header->size);
    if (Digest::of_parts(key, std::string_view(record)) != header->checksum) return std::nullopt;
    return record;
}

}  // namespace

void Journal::add(const std::string& path, const Digest& key, std::string_view record) {
    if (record.size() > largest_record) return;
    constexpr int flags = O_WRONLY | O_APPEND | O_CREAT;
    Fd file = try_open(AT_FDCWD, path, flags, journal_mode);
    if (!file) {
        // Either the folder is missing, or the journal cannot be appended to and is replaced.
        if (::unlink(path.c_str()) != 0) fs::create_directory(fs::path(path).parent_path());
        file = open_or_throw(AT_FDCWD, path, flags, journal_mode);
    }
    write_all(file.get(), with_header(key, record));
}

std::optional<std::string> Journal::find(const Digest& key) {
    const std::lock_guard lock(mutex_);
    try {
        const Fd file = catch_up();
        const auto found = offsets_.find(key);
        if (!file || found == offsets_.end()) return std::nullopt;
        std::optional<std::string> record = record_at(file.get(), found->second, key);
        if (!record) rewrite(file.get());
        return record;
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

std::size_t Journal::count() {
    const std::lock_guard lock(mutex_);
    if (const Fd file = try_open(AT_FDCWD, path_, O_RDONLY))
        index_new_records(file.get(), file_size(file.get()));
    return offsets_.size();
}

Fd Journal::catch_up() {
    constexpr std::size_t outdated_to_ignore = 100;
    for (bool may_rewrite = true;; may_rewrite = false) {
        Fd file = try_open(AT_FDCWD, path_, O_RDONLY);
        if (!file) return file;
        const FileStamp stamp = FileStamp::of(file.get());
        if (stamp.inode != std::exchange(inode_, stamp.inode) || stamp.size < indexed_size_) {
            indexed_size_ = outdated_ = 0;
            offsets_.clear();
        }
        // A record that another process is still appending looks truncated. So a bad record counts as damage
        // only if the file has not grown meanwhile.
        const bool is_sound = index_new_records(file.get(), stamp.size) || file_size(file.get()) > stamp.size;
        if (!may_rewrite || (is_sound && outdated_ <= offsets_.size() + outdated_to_ignore)) return file;
        rewrite(file.get());
    }
}

bool Journal::index_new_records(int file, Bytes size) {
    std::string block;
    for (Bytes block_start = indexed_size_; indexed_size_ < size;) {
        if (indexed_size_ + header_size > block_start + block.size()) {
            block_start = indexed_size_;
            block = read_at(file, block_start, std::min(64 * KiB, size - block_start));
        }
        const std::optional<JournalHeader> header =
            header_in(std::string_view(block).substr(indexed_size_ - block_start));
        if (!header || header_size + header->size > size - indexed_size_) return false;
        if (!offsets_.insert_or_assign(header->key, indexed_size_).second) ++outdated_;
        indexed_size_ += header_size + header->size;
    }
    return true;
}

void Journal::rewrite(int file) {
    std::string sound;
    sound.reserve(indexed_size_);
    for (const auto& [key, offset] : offsets_) {
        if (const std::optional<std::string> record = record_at(file, offset, key))
            sound += with_header(key, *record);
    }
    try {
        write_file_atomically(path_, sound, journal_mode);
        inode_ = 0;
    } catch (const std::system_error&) {
        // A read-only cache cannot be repaired, but its intact records are still used.
        outdated_ = 0;
    }
}

}  // namespace grader::runner

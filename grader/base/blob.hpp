#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/digest.hpp"
#include "base/fd.hpp"
#include "base/file_stamp.hpp"

namespace grader {

/// A Blob holds bytes that never change. It is cheap to copy and safe to share between threads. A blob is a
/// snapshot: a program gets exactly the bytes that were hashed, even if someone edits the original file.
class Blob {
public:
    Blob();
    explicit Blob(std::string bytes);

    static Blob read(const std::filesystem::path& path);
    /// Reads a file or a pipe from its current position.
    static Blob read(int fd);
    /// Makes a blob of a file as read() does, but copies a large file only when view(), open() or digest()
    /// first needs all of it. If the file changes before then, the next call that reads the blob throws.
    static Blob refer_to(const std::filesystem::path& path);
    /// Takes ownership of a file that memory_file() made. Nothing may write to that file afterwards.
    static Blob adopt(Fd memory_file);

    Bytes size() const;
    std::string_view view() const;
    /// Returns at most `length` bytes from `offset`. The result may point into `buffer`. Unlike view(), this
    /// does not bring a large blob into the resident memory of this process.
    std::string_view piece(Bytes offset, std::size_t length, std::string& buffer) const;
    /// Returns a new descriptor at the start of the bytes. The bytes cannot be changed through it.
    Fd open() const;

    /// Returns the hash of the bytes, which is computed on first use.
    const Digest& digest() const;
    /// Returns the stamp (inode, size and times) of the large file that was given to refer_to(), provided
    /// that any later write is sure to change that stamp. Any other blob has no stamp.
    const std::optional<FileStamp>& stamp() const;
    /// Supplies a digest that was computed earlier for a file with the same stamp, so that digest() need not
    /// read the file. If the file is copied later, the copy is checked against this digest.
    void set_known_digest(const Digest& digest) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace grader

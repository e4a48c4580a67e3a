#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/digest.hpp"
#include "base/fd.hpp"
#include "base/file_stamp.hpp"

namespace grader {

/// Bytes that never change, cheap to copy and safe to share between threads. A blob is a snapshot: what was
/// hashed is what a program gets, even if someone edits the file that it came from.
class Blob {
public:
    Blob();
    explicit Blob(std::string bytes);

    static Blob read(const std::filesystem::path& path);
    /// Reads a file or a pipe from its current position.
    static Blob read(int fd);
    /// Like read(), but a large file is copied only when it is needed whole. If it has changed by then, that
    /// use throws.
    static Blob refer_to(const std::filesystem::path& path);
    /// Takes over a memory file that nothing writes to any more.
    static Blob adopt(Fd memory_file);

    Bytes size() const;
    std::string_view view() const;
    /// At most `length` bytes, which may lie in `buffer`. Unlike view(), it adds nothing to our resident
    /// size.
    std::string_view piece(Bytes offset, std::size_t length, std::string& buffer) const;
    /// A new descriptor at the start of the bytes, through which they cannot be changed.
    Fd open() const;

    /// Computed on first use.
    const Digest& digest() const;
    /// Of the file that it refers to, if that is settled.
    const std::optional<FileStamp>& stamp() const;
    /// Takes the digest that was computed earlier for the same stamp. A later copy is checked against it.
    void know_digest(const Digest& digest) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace grader

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/digest.hpp"
#include "base/fd.hpp"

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
    /// Takes over a memory file that nothing writes to any more.
    static Blob adopt(Fd memory_file);

    std::string_view view() const;
    Bytes size() const { return view().size(); }
    /// Computed on first use.
    const Digest& digest() const;
    /// A new descriptor at the start of the bytes, through which they cannot be changed.
    Fd open() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace grader

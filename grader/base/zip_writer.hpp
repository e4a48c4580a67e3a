#pragma once

#include <memory>
#include <string>

#include "base/blob.hpp"

struct archive;

namespace grader {

/// A ZipWriter makes a reproducible zip: the same files in the same order give the same bytes, at any time
/// and on any machine.
class ZipWriter {
public:
    /// Writes the zip to `file`. End with finish() if the file is in memory, as it is by default, and with
    /// finish_on_disk() otherwise.
    explicit ZipWriter(Fd file = memory_file("zip"));

    void add(const std::string& name, std::string_view content, bool executable);
    /// Adds the file at `path`, and reads it in pieces so that a large file is never in memory as a whole.
    void add_file(const std::string& name, const std::filesystem::path& path);
    Blob finish();
    void finish_on_disk();

private:
    void begin_entry(const std::string& name, Bytes size, bool executable);
    void check(std::int64_t status) const;

    Fd file_;
    std::unique_ptr<archive, int (*)(archive*)> zip_;
};

}  // namespace grader

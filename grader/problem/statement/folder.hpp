#pragma once

#include "base/base.hpp"
#include "base/files.hpp"

namespace grader::problem {

/// Gives a statement access to the files in its own folder, and to no others. A symlink that leads out of the
/// folder is refused.
class StatementFolder {
public:
    struct Text {
        fs::path path;
        std::string content;
    };

    StatementFolder(fs::path main_file, Diagnostics& diagnostics)
        : main_file_(std::move(main_file)), diagnostics_(diagnostics) {}

    const fs::path& main_file() const { return main_file_; }
    fs::path path_of(const std::string& name) const { return main_file_.parent_path() / name; }
    bool has(const std::string& name) const;
    /// Returns a file's bytes. Throws InputError if the file is missing, outside the folder, or larger than
    /// `largest`.
    std::string read(const std::string& name, Bytes largest) const;
    /// Reads a file as read() does, and returns it as UTF-8 with LF line endings. All the texts of a
    /// statement share one size limit.
    std::string read_text(const std::string& name);
    /// Returns the texts that have been read so far.
    const std::vector<Text>& texts() const { return texts_; }

    Diagnostics& diagnostics() const { return diagnostics_; }
    /// Gives a warning at this place. The 101st warning throws InputError, so that a broken statement costs
    /// little time.
    void warn(const fs::path& path, int line, std::string message, std::string hint) const;
    /// Gives a warning at the first place where the statement contains `words`.
    void warn_at(std::string_view words, std::string message, std::string hint = {}) const;

private:
    fs::path main_file_;
    Diagnostics& diagnostics_;
    std::vector<Text> texts_;
    Bytes text_size_ = 0;
    mutable std::size_t warnings_ = 0;
};

}  // namespace grader::problem

#pragma once

#include "base/base.hpp"
#include "base/files.hpp"

namespace grader::problem {

/// The only files that a statement can reach: those in its own folder, also after links are followed.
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
    /// Throws InputError if the file is missing, outside the folder or too large.
    std::string read(const std::string& name, Bytes largest) const;
    /// Likewise, as UTF-8 with plain line ends. All texts share one limit.
    std::string read_text(const std::string& name);
    /// Those read so far.
    const std::vector<Text>& texts() const { return texts_; }

    Diagnostics& diagnostics() const { return diagnostics_; }
    /// A warning at this place. Throws InputError at the 101st, so that a broken statement costs little.
    void warn(const fs::path& path, int line, std::string message, std::string hint) const;
    /// A warning at the first place where the statement has `words`.
    void warn_at(std::string_view words, std::string message, std::string hint = {}) const;

private:
    fs::path main_file_;
    Diagnostics& diagnostics_;
    std::vector<Text> texts_;
    Bytes text_size_ = 0;
    mutable std::size_t warnings_ = 0;
};

}  // namespace grader::problem

// This file reads the line-based files in which olympiad tasks list their tests.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "base/base.hpp"
#include "base/bundle.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "problem/problem.hpp"

namespace grader::problem {

/// A LineReader knows the current line, so that an error can name it.
class LineReader {
public:
    explicit LineReader(fs::path path) : path_(std::move(path)) {}

    /// Calls `read` with each line, without the white space around it.
    template <class Read>
    void each_line(Read read) {
        constexpr Bytes largest = 4 * MiB;
        if (fs::file_size(path_) > largest) throw InputError(path_, "is larger than " + format_size(largest));
        const std::string text = with_unix_line_ends(decode_text(read_file(path_)));
        for (const std::string_view line : split_lines(text)) {
            ++number_;
            read(trim(line));
        }
        number_ = 0;
    }

    int number() const { return number_; }

    [[noreturn]] void fail(std::string message, std::string hint = {}) const {
        throw InputError({{Severity::error, path_, number_, std::move(message), std::move(hint)}});
    }

    /// Returns the path of a file that the current line names. The file must be within `root`.
    fs::path file_in(const fs::path& root, const fs::path& name) const {
        if (!is_safe_relative_path(name.lexically_normal().native()) || !fs::is_regular_file(root / name))
            fail("the task has no file " + in_quotes(name.native()), "add it, or correct its name");
        return (root / name).lexically_normal();
    }

private:
    fs::path path_;
    int number_ = 0;
};

}  // namespace grader::problem

// This file reads a test's input or answer as the text that its author meant, whatever system saved it.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/base.hpp"
#include "base/files.hpp"
#include "problem/problem.hpp"

namespace grader::problem {

/// Gathers the files that hold a CR, so that thousands of them make only one warning.
class IrregularLineEnds {
public:
    enum class Kind { converted, kept, within_a_line };

    void add(const fs::path& path, Kind kind);
    void report(Diagnostics& diagnostics) const;

private:
    /// Holds the first file of each kind, and the number of such files.
    std::map<Kind, std::pair<fs::path, std::size_t>> files_;
};

/// Returns whether white space, and so CRLF, matters in this test, as the flag space_change_sensitive says.
bool is_about_bytes(const TestCase& test);

/// Returns whether the bytes hold a CR, and none of the control characters that only a binary file has.
bool is_text_with_carriage_returns(std::string_view bytes);

/// Opens a test's file. A file that was saved as UTF-16 or with a byte-order mark is read as its text, with a
/// warning. A text's line endings are read as LF, unless `keeps_bytes` is set.
DataFile open_data_file(const fs::path& path, bool keeps_bytes, IrregularLineEnds& line_ends,
                        Diagnostics& diagnostics);

}  // namespace grader::problem

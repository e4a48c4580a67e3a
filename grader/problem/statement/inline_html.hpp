#pragma once

#include "problem/statement/writer.hpp"

namespace grader::problem {

/// Writes the raw HTML within one Markdown element. Comments are dropped, and <img> becomes a figure. A few
/// tags that only format text are written anew without their attributes. Everything else is shown as text.
class InlineHtml {
public:
    explicit InlineHtml(StatementWriter& writer) : writer_(&writer) {}

    void write(std::string_view html);

private:
    /// Returns false for a tag that is not understood.
    bool write_tag(std::string_view tag);

    StatementWriter* writer_;
    /// Holds each open tag, with the writer's depth before the tag was opened.
    std::vector<std::pair<std::string, std::size_t>> open_;
};

}  // namespace grader::problem

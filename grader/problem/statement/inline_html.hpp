#pragma once

#include "problem/statement/writer.hpp"

namespace grader::problem {

/// The raw HTML within one Markdown element. Comments are dropped, <img> is a figure, a few tags that only
/// format text are written anew without their attributes, and all else is shown as text.
class InlineHtml {
public:
    explicit InlineHtml(StatementWriter& writer) : writer_(&writer) {}

    void write(std::string_view html);

private:
    /// False for a tag that is not understood.
    bool write_tag(std::string_view tag);

    StatementWriter* writer_;
    /// Each with the writer's depth before it.
    std::vector<std::pair<std::string, std::size_t>> open_;
};

}  // namespace grader::problem

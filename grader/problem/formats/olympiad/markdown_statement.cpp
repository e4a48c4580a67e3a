#include "problem/formats/olympiad/markdown_statement.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/base.hpp"
#include "base/text.hpp"
#include "problem/statement/folder.hpp"

namespace grader::problem {

StatementSource markdown_statement(const fs::path& file, const std::string& language) {
    Diagnostics unused;
    std::string text = StatementFolder(file, unused).read_text(file.filename());
    if (text.starts_with("# ") && !contains(text, "\n# "))
        text.erase(0, std::min(text.find('\n'), text.size()));
    return {
        .format = StatementFormat::markdown, .file = file, .language = language, .markdown = std::move(text)};
}

}  // namespace grader::problem

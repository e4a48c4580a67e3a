#pragma once

#include "problem/statement/folder.hpp"

namespace grader::problem {

bool is_pdf(std::string_view bytes);

/// Embeds a statement's figures. Each figure has a size limit, and so do all of them together.
class Figures {
public:
    explicit Figures(const StatementFolder& folder) : folder_(folder) {}

    /// Returns an <img> for a picture, or a link for a PDF. If the figure cannot be shown, this returns a
    /// note and gives a warning. `name` may lack its extension. `width` is a share of the statement, like
    /// "50%", or a length, like "3cm"; anything else is ignored.
    std::string markup_of(const std::string& name, std::string_view description, std::string_view width);

private:
    std::string file_for(const std::string& name) const;

    const StatementFolder& folder_;
    Bytes embedded_ = 0;
    std::size_t count_ = 0;
};

}  // namespace grader::problem

#pragma once

#include "problem/statement/folder.hpp"

namespace grader::problem {

bool is_pdf(std::string_view bytes);

/// Embeds a statement's figures, within a limit for each and one for all.
class Figures {
public:
    explicit Figures(const StatementFolder& folder) : folder_(folder) {}

    /// An image; a link for a PDF; or a note, with a warning. `name` may lack its ending. `width` is like
    /// "50%" of the statement or "3cm", and is ignored if it is anything else.
    std::string markup_of(const std::string& name, std::string_view description, std::string_view width);

private:
    std::string file_for(const std::string& name) const;

    const StatementFolder& folder_;
    Bytes embedded_ = 0;
    std::size_t count_ = 0;
};

}  // namespace grader::problem

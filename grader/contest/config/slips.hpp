#pragma once

#include "contest/config/contest_folder.hpp"

namespace grader::contest {

/// The default name of the printable page of login slips in a contest's folder.
inline constexpr const char* slips_file_name = "slips.html";

/// Renders a page to print and cut up, with a slip of paper for each account's login details. The jury's and
/// the staff's slips start on a new sheet. `url` may be empty.
std::string render_slips(const ContestFolder& contest, const std::string& url);

}  // namespace grader::contest

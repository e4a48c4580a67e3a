#pragma once

#include "contest/config/contest_folder.hpp"

namespace grader::contest {

/// The name of the page within a contest's folder, unless another is chosen.
inline constexpr const char* slips_file_name = "slips.html";

/// One page to print and cut up, with a slip for each account. Those of no team start a sheet of their own.
/// `url` may be empty.
std::string render_slips(const ContestFolder& contest, const std::string& url);

}  // namespace grader::contest

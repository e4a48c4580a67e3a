#pragma once

#include "contest/config/contest_folder.hpp"

namespace grader::contest {

/// The page of password slips has this name in the contest's folder, unless the user chooses another.
inline constexpr const char* slips_file_name = "slips.html";

/// Returns an HTML page to print and cut up, with a slip for each account's username and password. The slips
/// of accounts without a team start on a new sheet. `url` is the server's address, and may be empty.
std::string render_slips(const ContestFolder& contest, const std::string& url);

}  // namespace grader::contest

// What a contest's folder says, so that its host can see that it was understood.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {

std::string render_contest(const contest::ContestFolder& contest, const Style& style);
/// Without passwords, and without the problems.
json::object json_of(const contest::ContestFolder& contest);

}  // namespace grader::cli

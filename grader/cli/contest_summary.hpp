// This header summarises a contest's folder, so that the host can see that grader understood it.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {

std::string render_contest(const contest::ContestFolder& contest, const Style& style);
/// The result holds neither the passwords nor the problems.
json::object json_of(const contest::ContestFolder& contest);

}  // namespace grader::cli

// This header has what the commands that print statements share.
#pragma once

#include <string>

#include "base/json.hpp"
#include "base/style.hpp"
#include "cli/cli.hpp"
#include "cli/runtime.hpp"
#include "judge/reports/report.hpp"

namespace grader::cli {

/// Does the work of `export --format pdf`. The report's path is a problem or a contest, and its findings get
/// the faults. An empty `language` means each problem's main statement.
Status export_pdf(const std::string& output, const std::string& language, Runtime& runtime,
                  judge::ProblemReport& report);

/// Returns what `doctor` says about the programs that printing needs.
json::array printing_checks(Runtime& runtime);
std::string render_printing_checks(const json::array& checks, const Style& style);

}  // namespace grader::cli

// Describes a standalone page: one file with its styles, scripts and fonts inside. Its
// Content-Security-Policy loads nothing from outside, and runs only the scripts that are given here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "base/html.hpp"

namespace grader::judge {

struct Page {
    std::string title;
    Html body;
    /// The page's own styles follow the common ones. Styles and scripts must never come from a user.
    std::vector<std::string_view> styles{};
    std::vector<std::string_view> scripts{};
};

std::string render_page(const Page& page);

/// Returns the content of a file in judge/reports/assets/.
std::string_view page_asset(const std::string& name);

/// Returns KaTeX's script, style and fonts by their file names. The build generates this function.
std::map<std::string, std::string_view> katex_files();

}  // namespace grader::judge

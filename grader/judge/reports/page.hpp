// What all pages share: one file with its styles, scripts and fonts inside, under a Content-Security-Policy
// that loads nothing from outside and runs no script but those given here.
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
    /// The page's own, after the common ones. Never anything from a user.
    std::vector<std::string_view> styles{};
    std::vector<std::string_view> scripts{};
};

std::string render_page(const Page& page);

/// A file of judge/reports/assets/.
std::string_view page_asset(const std::string& name);

/// KaTeX's script, style and fonts. The build generates this function.
std::map<std::string, std::string_view> katex_files();

}  // namespace grader::judge

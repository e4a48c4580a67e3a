#include "judge/reports/page.hpp"

#include <fmt/core.h>

#include <map>

#include "base/base64.hpp"
#include "base/digest.hpp"
#include "base/template.hpp"

namespace grader::judge {

std::map<std::string, std::string_view> page_assets();

namespace {

/// Returns KaTeX's style sheet, in which each font's list of files is replaced by its WOFF2 file as a data
/// URI.
std::string katex_style_with_fonts() {
    const std::map<std::string, std::string_view> files = katex_files();
    std::string style(files.at("katex.min.css"));
    for (const auto& [name, font] : files) {
        const std::size_t start = style.find("url(" + name);
        if (start == std::string::npos) continue;
        style.replace(start, style.find_first_of(";}", start) - start,
                      fmt::format("url({})", data_uri("font/woff2", font)));
    }
    return "/* KaTeX and its fonts: MIT License, Khan Academy and other contributors */\n" + style;
}

std::string security_policy(const std::vector<std::string_view>& scripts, bool has_pdf) {
    std::string hashes;
    for (const std::string_view script : scripts) {
        const auto hash = sha512(script);
        hashes += fmt::format(" 'sha512-{}'", base64(std::string(hash.begin(), hash.end())));
    }
    // Formulas and figures need style attributes. Allowing those is safe, because the policy lets a style
    // load nothing from outside.
    return fmt::format(
        "default-src 'none'; script-src{}; style-src 'unsafe-inline'; img-src data:; font-src data:; "
        "{}base-uri 'none'; form-action 'none'",
        hashes.empty() ? " 'none'" : hashes, has_pdf ? "object-src blob:; frame-src blob:; " : "");
}

}  // namespace

std::string_view page_asset(const std::string& name) {
    static const std::map<std::string, std::string_view> assets = page_assets();
    return assets.at(name);
}

std::string render_page(const Page& page) {
    std::string style = fmt::format("{}{}", page_asset("page.css"), page_asset("statement.css"));
    for (const std::string_view own : page.styles) style += own;
    std::vector<std::string_view> scripts = page.scripts;
    if (page.body.has_formulas) {
        style.insert(0, katex_style_with_fonts());
        scripts.insert(scripts.end(), {katex_files().at("katex.min.js"), page_asset("formulas.js")});
    }
    if (page.body.has_pdf) scripts.push_back(page_asset("pdf_viewer.js"));
    return render_template(page_asset("page.mustache"),
                           {{"title", page.title},
                            {"policy", security_policy(scripts, page.body.has_pdf)},
                            {"style", style},
                            {"body", page.body.markup},
                            {"scripts", json::array(scripts.begin(), scripts.end())}});
}

}  // namespace grader::judge

#include "server/pages/assets.hpp"

#include <fmt/core.h>

#include "course/assets.hpp"
#include "judge/reports/page.hpp"
#include "server/pages/handlers.hpp"

namespace grader::server {
std::map<std::string, std::string_view> web_assets();
std::map<std::string, std::string_view> codemirror_files();
}  // namespace grader::server

namespace grader::server::pages {
namespace {

struct Asset {
    http::Chunk content;
    std::string path;
};

std::map<std::string, Asset> gather_assets() {
    std::map<std::string, Asset> assets;
    const auto add = [&](const std::string& name, const std::vector<std::string_view>& parts) {
        std::string content;
        for (const std::string_view part : parts) content += part;
        const std::string path =
            fmt::format("/assets/{}?v={}", name, Digest::of(content).hex().substr(0, 12));
        assets[name] = {http::chunk_of(std::move(content)), path};
    };
    add("site.css", {judge::page_asset("page.css"), judge::page_asset("statement.css"), own_asset("site.css"),
                     own_asset("forms.css"), own_asset("notices.css"), own_asset("contest.css"),
                     own_asset("scoreboard.css"), own_asset("projector.css")});
    add("site.js",
        {own_asset("urls.js"), own_asset("notices.js"), own_asset("morph.js"), own_asset("pointer.js"),
         own_asset("forms.js"), own_asset("live.js"), own_asset("clock.js"), own_asset("unsent.js"),
         own_asset("menu.js"), own_asset("scoreboard.js")});
    for (const char* name : {"projector.js", "reveal.js", "icon.svg", "marking.js", "polling.js"})
        add(name, {own_asset(name)});
    add("course.css", {course::classroom_asset("feedback.css"), own_asset("course.css")});
    for (const char* name : {"formulas.js", "pdf_viewer.js"}) add(name, {judge::page_asset(name)});
    for (const auto& [name, content] : judge::katex_files()) add(name, {content});

    const std::map<std::string, std::string_view> editor = codemirror_files();
    std::vector<std::string_view> scripts = {editor.at("lib/codemirror.js")};
    // The map's alphabetical order puts CodeMirror's add-ons before the modes that use them.
    for (const auto& [name, content] : editor) {
        if (!name.starts_with("lib/")) scripts.push_back(content);
    }
    for (const char* name : {"editor.js", "drafts.js", "chosen_files.js"}) scripts.push_back(own_asset(name));
    add("editor.js", scripts);
    add("editor.css", {editor.at("lib/codemirror.css"), own_asset("editor.css")});
    return assets;
}

const std::map<std::string, Asset>& all_assets() {
    static const std::map<std::string, Asset> assets = gather_assets();
    return assets;
}

}  // namespace

std::string_view own_asset(const std::string& name) {
    static const std::map<std::string, std::string_view> assets = web_assets();
    return assets.at(name);
}

const std::string& asset_path(const std::string& name) {
    return all_assets().at(name).path;
}

HandlerResult asset_file(RequestContext& context) {
    const std::string name = join(std::span(context.request.path).subspan(1), "/");
    const auto found = all_assets().find(name);
    if (found == all_assets().end()) throw contest::NotFound("There is no such file.");
    const char* type = name.ends_with(".css")   ? "text/css; charset=utf-8"
                       : name.ends_with(".js")  ? "text/javascript; charset=utf-8"
                       : name.ends_with(".svg") ? "image/svg+xml"
                                                : "font/woff2";
    return http::Response{
        200, {{"Content-Type", type}, {"Cache-Control", "public, max-age=86400"}}, {found->second.content}};
}

}  // namespace grader::server::pages

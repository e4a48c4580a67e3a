#include "server/pages/responses.hpp"

#include <fmt/core.h>

#include "base/secrets.hpp"
#include "server/pages/layout.hpp"

namespace grader::server::pages {
namespace {

constexpr const char* html_type = "text/html; charset=utf-8";
constexpr const char* policy_header = "Content-Security-Policy";
constexpr std::string_view strict_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// A problem statement needs a looser Content-Security-Policy: figures and formulas set their sizes in style
/// attributes, and a PDF is shown from a blob: URL.
constexpr std::string_view statement_policy =
    "; style-src-attr 'unsafe-inline'; object-src blob:; frame-src blob:";

http::Response response_to(RequestContext& context, const View& view) {
    return {view.status,
            {{"Content-Type", html_type},
             {policy_header, fmt::format("{}{}", strict_policy, view.has_statement ? statement_policy : "")}},
            render_view(context, view)};
}

http::Response response_to(RequestContext& context, const Redirect& redirect) {
    // A script that stays on its page (header X-Stay) shows the notice itself, so no flash message is stored.
    if (!redirect.notice.empty() && context.request.header("x-stay").empty())
        context.hosted.flash_messages.put(context.caller.session_id, redirect.notice);
    const std::string location = context.hosted.mount.url(redirect.location);
    if (!context.is_from_script()) return {303, {{"Location", location}}};
    json::object answer = {{"location", location}, {"notice", json_text(redirect.notice)}};
    if (contest::is_jury(context.viewer()))
        answer["seen"] = std::to_string(context.repository.read().last_audit_entry);
    return json_response(200, answer);
}

void send_response(RequestContext& context, http::Response response) {
    http::Fields& headers = response.headers;
    if (http::value_of(headers, "Cache-Control").empty()) headers.emplace_back("Cache-Control", "no-store");
    if (http::value_of(headers, policy_header).empty())
        headers.emplace_back(policy_header, "default-src 'none'; frame-ancestors 'none'");
    headers.insert(headers.end(),
                   {{"X-Content-Type-Options", "nosniff"}, {"Referrer-Policy", "same-origin"}});
    if (context.sets_cookie) {
        headers.emplace_back(
            "Set-Cookie",
            fmt::format("{}={}; Path={}; HttpOnly; SameSite=Lax{}{}", context.logins->cookie_name(),
                        context.token, context.hosted.top.prefix.empty() ? "/" : context.hosted.top.prefix,
                        context.request.is_secure ? "; Secure" : "",
                        context.token.empty() ? "; Max-Age=0" : ""));
    }
    if (!context.device_token.empty()) {
        headers.emplace_back(
            "Set-Cookie",
            fmt::format("{}-mark={}; Path={}; HttpOnly; SameSite=Lax; Max-Age=2592000{}",
                        context.logins->cookie_name(), context.device_token,
                        context.hosted.mount.url("/login"), context.request.is_secure ? "; Secure" : ""));
    }
    context.reply->send(std::move(response));
}

}  // namespace

std::string form_token(std::string_view cookie) {
    return Digest::of_parts(std::string_view("form"), cookie).hex();
}

void ensure_cookie(RequestContext& context) {
    if (!context.token.empty()) return;
    context.token = new_token();
    context.sets_cookie = true;
}

http::Response download_of(std::string_view file_name, http::Chunk content) {
    return {200,
            {{"Content-Type", "application/octet-stream"},
             {"Content-Disposition", http::attachment_named(file_name)}},
            {std::move(content)}};
}

http::Response spreadsheet_download(std::string_view file_name, const std::string& csv) {
    // Without the byte-order mark, spreadsheets misread names that are not ASCII.
    return download_of(file_name, http::chunk_of("\xef\xbb\xbf" + csv));
}

http::Response plain_text(http::Chunk content) {
    return {200, {{"Content-Type", "text/plain; charset=utf-8"}}, {std::move(content)}};
}

http::Response whole_page(std::string html) {
    return {200,
            {{"Content-Type", html_type}, {policy_header, "frame-ancestors 'none'"}},
            {http::chunk_of(std::move(html))}};
}

http::Response json_response(int status, const json::value& value) {
    return {status, {{"Content-Type", "application/json"}}, {http::chunk_of(json_line(value))}};
}

void send_result(RequestContext& context, HandlerResult result) {
    if (const auto* view = std::get_if<View>(&result)) send_response(context, response_to(context, *view));
    if (const auto* redirect = std::get_if<Redirect>(&result))
        send_response(context, response_to(context, *redirect));
    if (auto* response = std::get_if<http::Response>(&result)) send_response(context, std::move(*response));
}

void send_question(RequestContext& context, const contest::NeedsConfirmation& need) {
    json::object question = {{"title", json_text(need.question.title)},
                             {"button", need.question.button},
                             {"effects", json_texts(need.question.effects)},
                             {"token", need.token}};
    if (context.is_from_script())
        return send_response(context, json_response(200, {{"question", std::move(question)}}));
    json::array& fields = question["fields"].emplace_array();
    for (const auto& [name, value] : context.form.fields) {
        if (name != "confirmed") fields.push_back({{"name", name}, {"value", value}});
    }
    question["target"] = context.request.target;
    send_result(context, View{.name = "question",
                              .title = need.question.title,
                              .values = std::move(question),
                              .is_live = false});
}

void send_failure(RequestContext& context, const Failure& failure) {
    const auto& [status, message] = failure;
    if (context.is_from_script()) {
        json::object answer = {{"error", json_text(message)}};
        // The error message tells the jury member what has changed. The new "seen" value lets their next
        // attempt pass refuse_if_stale().
        if (contest::is_jury(context.viewer())) answer["seen"] = std::to_string(context.last_audit_entry);
        return send_response(context, json_response(status, answer));
    }
    const bool was_form = context.request.method == "POST";
    send_result(context, View{.name = "failure",
                              .title = was_form        ? "Not done"
                                       : status == 404 ? "Not found"
                                                       : "Not available",
                              .values = {{"message", message}, {"was_form", was_form}},
                              .is_live = false,
                              .status = status});
}

}  // namespace grader::server::pages

#include "server/api/routes.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/results.hpp"
#include "server/api/live_objects.hpp"
#include "server/api/standings.hpp"
#include "server/http/forms.hpp"

namespace grader::server::api {
namespace {

ApiResult one_object(const json::object& object) {
    return json_answer(json_line(object));
}

const Collection& named_collection(const ApiRequest& call) {
    const auto found = std::ranges::find(collections(), call.arguments[1], &Collection::name);
    if (found == collections().end() || found->is_singleton())
        throw contest::NotFound("There is no such endpoint.");
    return *found;
}

ApiResult get_information(ApiRequest& /*call*/) {
    return one_object(api_information());
}

ApiResult post_token(ApiRequest& call) {
    return json_answer(
        json_line({{"token", call.service.logins.begin_session(call.caller, contest::SessionKind::api)}}),
        201);
}

ApiResult delete_token(ApiRequest& call) {
    if (call.caller.session_id.empty())
        throw contest::RuleViolation("Send the token itself, with Bearer authentication.");
    call.service.logins.log_out(call.caller);
    return http::Response{204};
}

ApiResult get_contests(ApiRequest& call) {
    return json_answer(list_of(collection_of(Type::contest), call.view()));
}

ApiResult get_contest(ApiRequest& call) {
    return one_object(object_of(collection_of(Type::contest), call.view()));
}

ApiResult get_state(ApiRequest& call) {
    return one_object(object_of(collection_of(Type::state), call.view()));
}

ApiResult get_access(ApiRequest& call) {
    const contest::Role role = call.viewer.role;
    json::array capabilities;
    if (role == contest::Role::admin) capabilities = {"contest_start", "contest_thaw"};
    if (role == contest::Role::team) capabilities.emplace_back("team_submit");
    if (role == contest::Role::team || contest::is_jury(call.viewer)) capabilities.emplace_back("post_clar");
    json::array endpoints;
    for (const Collection& collection : collections()) {
        const Words properties = split_words(collection.properties);
        endpoints.push_back(
            {{"type", collection.name}, {"properties", json::array(properties.begin(), properties.end())}});
    }
    return one_object({{"capabilities", capabilities}, {"endpoints", endpoints}});
}

ApiResult get_own_account(ApiRequest& call) {
    if (call.viewer.role == contest::Role::guest)
        throw contest::NotFound("You sent no username and password.");
    return one_object(object_of(collection_of(Type::accounts), call.view(), call.viewer.id));
}

ApiResult get_scoreboard(ApiRequest& call) {
    return one_object(
        scoreboard_object(call.view(), std::string(http::value_of(call.request.query, "group_id"))));
}

ApiResult get_feed(ApiRequest& call) {
    ApiView view = call.view();
    view.shows_practice = false;
    const http::Fields& query = call.request.query;
    call.shared.feeds.add(
        Feed(view, http::value_of(query, "since_token")), call.caller, call.client(),
        http::value_of(query, "stream") != "false", [&] {
            return call.reply->open_stream(
                finished({200, {{"Content-Type", "application/x-ndjson"}, {"X-Accel-Buffering", "no"}}}));
        });
    return std::nullopt;
}

ApiResult get_collection(ApiRequest& call) {
    const Collection& collection = named_collection(call);
    const Words properties = split_words(collection.properties);
    http::Fields filter;
    for (const auto& [name, id] : call.request.query) {
        if (!name.ends_with("_id")) continue;
        if (std::ranges::count(properties, name) == 0)
            throw contest::RuleViolation("These cannot be filtered by " + in_quotes(name) + ".");
        filter.emplace_back(name, id);
    }
    return json_answer(list_of(collection, call.view(), filter));
}

ApiResult get_object(ApiRequest& call) {
    return one_object(object_of(named_collection(call), call.view(), call.arguments[2]));
}

ApiResult get_files(ApiRequest& call) {
    return http::Response{
        200,
        {{"Content-Type", "application/zip"}, {"Content-Disposition", http::attachment_named("files.zip")}},
        {http::chunk_of(files_of_submission(call.view(), call.arguments[1]))}};
}

ApiResult get_compile_errors(ApiRequest& call) {
    const contest::Id id = contest::parse_id(call.arguments[1]);
    contest::openable_submission(call.service.repository.read(), call.viewer, id);
    return one_object({{"text", json_text(contest::compile_errors_of(call.service, id))}});
}

}  // namespace

ApiView ApiRequest::view() const {
    return {service.repository,
            service.store,
            service.problem_store,
            service.tools.languages.recipes(),
            service.languages,
            viewer,
            true};
}

http::Response json_answer(std::string text, int status) {
    return {status, {{"Content-Type", "application/json"}}, {http::chunk_of(std::move(text))}};
}

http::Response finished(http::Response response) {
    response.headers.insert(response.headers.end(),
                            {{"Access-Control-Allow-Origin", "*"},
                             {"Cache-Control", "no-store"},
                             {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"},
                             {"X-Content-Type-Options", "nosniff"}});
    return response;
}

std::span<const ApiRoute> routes() {
    using enum contest::Access;
    static const std::vector<ApiRoute> all = {
        {"GET", "/api", anyone, get_information},
        {"POST", "/api/token", account, post_token},
        {"DELETE", "/api/token", account, delete_token},
        {"GET", "/api/contests", anyone, get_contests},
        {"GET", "/api/contests/*", anyone, get_contest},
        {"PATCH", "/api/contests/*", admin, patch_contest},
        {"GET", "/api/contests/*/access", anyone, get_access},
        {"GET", "/api/contests/*/account", anyone, get_own_account},
        {"GET", "/api/contests/*/state", anyone, get_state},
        {"GET", "/api/contests/*/scoreboard", anyone, get_scoreboard},
        {"GET", "/api/contests/*/event-feed", anyone, get_feed},
        {"POST", "/api/contests/*/submissions", team, post_submission},
        {"GET", "/api/contests/*/submissions/*/files", account, get_files},
        {"GET", "/api/contests/*/submissions/*/compile-errors", account, get_compile_errors},
        {"POST", "/api/contests/*/clarifications", account, post_clarification},
        {"GET", "/api/contests/*/*", anyone, get_collection},
        {"GET", "/api/contests/*/*/*", anyone, get_object},
    };
    return all;
}

}  // namespace grader::server::api

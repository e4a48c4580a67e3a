#include "server/api/handlers.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/actions/results.hpp"
#include "server/api/live_objects.hpp"
#include "server/api/standings.hpp"
#include "server/callers.hpp"
#include "server/failure.hpp"
#include "server/http/forms.hpp"
#include "server/site.hpp"

namespace grader::server::api {
namespace {

HandlerResult one_object(const json::object& object) {
    return json_answer(json_line(object));
}

Logins& issuer_for(const RequestContext& context) {
    if (context.caller.issuer == nullptr) throw HttpError(401, "This needs a username and a password.");
    return *context.caller.issuer;
}

const Collection& named_collection(const RequestContext& context) {
    const auto found = std::ranges::find(collections(), context.arguments[1], &Collection::name);
    if (found == collections().end() || found->is_singleton())
        throw contest::NotFound("There is no such endpoint.");
    return *found;
}

}  // namespace

ApiView view_of(contest::Service& service, const contest::Viewer& viewer) {
    return {service.repository,
            service.store,
            service.problem_store,
            service.languages.known.recipes(),
            service.languages.offered,
            viewer,
            true};
}

ApiView view_of(const RequestContext& context) {
    return view_of(context.service, context.viewer());
}

http::Response json_answer(std::string text, int status) {
    return {status, {{"Content-Type", "application/json"}}, {http::chunk_of(std::move(text))}};
}

http::Response with_api_headers(http::Response response) {
    response.headers.insert(response.headers.end(),
                            {{"Access-Control-Allow-Origin", "*"},
                             {"Cache-Control", "no-store"},
                             {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"},
                             {"X-Content-Type-Options", "nosniff"}});
    return response;
}

HandlerResult get_information(RequestContext& /*context*/) {
    return one_object(api_information());
}

HandlerResult post_token(RequestContext& context) {
    return json_answer(
        json_line({{"token", issuer_for(context).begin_session(context.caller, SessionKind::api)}}), 201);
}

HandlerResult delete_token(RequestContext& context) {
    Logins& logins = issuer_for(context);
    if (context.caller.session_id.empty())
        throw contest::RuleViolation("Send the token itself, with Bearer authentication.");
    logins.log_out(context.caller);
    return http::Response{204};
}

HandlerResult get_contests(RequestContext& context) {
    return json_answer(list_of(collection_of(Type::contest), view_of(context)));
}

HandlerResult get_site_contests(RequestContext& context) {
    json::array contests;
    for (const auto& [id, hosted] : context.hosted.site->contests()) {
        const contest::Viewer viewer = caller_of(*hosted, context.caller).viewer;
        if (may_see_contest(*hosted, viewer))
            contests.push_back(object_of(collection_of(Type::contest), view_of(hosted->service, viewer)));
    }
    return json_answer(json_line(contests));
}

HandlerResult get_contest(RequestContext& context) {
    return one_object(object_of(collection_of(Type::contest), view_of(context)));
}

HandlerResult get_state(RequestContext& context) {
    return one_object(object_of(collection_of(Type::state), view_of(context)));
}

HandlerResult get_access(RequestContext& context) {
    const contest::Role role = context.viewer().role;
    json::array capabilities;
    if (role == contest::Role::admin) capabilities = {"contest_start", "contest_thaw"};
    if (role == contest::Role::team) capabilities.emplace_back("team_submit");
    if (role == contest::Role::team || contest::is_jury(context.viewer()))
        capabilities.emplace_back("post_clar");
    json::array endpoints;
    for (const Collection& collection : collections()) {
        const Words properties = split_words(collection.properties);
        endpoints.push_back(
            {{"type", collection.name}, {"properties", json::array(properties.begin(), properties.end())}});
    }
    return one_object({{"capabilities", capabilities}, {"endpoints", endpoints}});
}

HandlerResult get_own_account(RequestContext& context) {
    if (context.viewer().role == contest::Role::guest)
        throw contest::NotFound("You sent no username and password.");
    return one_object(object_of(collection_of(Type::accounts), view_of(context), context.viewer().id));
}

HandlerResult get_scoreboard(RequestContext& context) {
    return one_object(
        scoreboard_object(view_of(context), std::string(http::value_of(context.request.query, "group_id"))));
}

HandlerResult get_feed(RequestContext& context) {
    ApiView view = view_of(context);
    view.shows_practice = false;
    const http::Fields& query = context.request.query;
    context.hosted.feeds.add(
        Feed(view, http::value_of(query, "since_token")), context.caller, context.client(),
        http::value_of(query, "stream") != "false", [&] {
            return context.reply->open_stream(with_api_headers(
                {200, {{"Content-Type", "application/x-ndjson"}, {"X-Accel-Buffering", "no"}}}));
        });
    return Streaming();
}

HandlerResult get_collection(RequestContext& context) {
    const Collection& collection = named_collection(context);
    const Words properties = split_words(collection.properties);
    http::Fields filter;
    for (const auto& [name, id] : context.request.query) {
        if (!name.ends_with("_id")) continue;
        if (std::ranges::count(properties, name) == 0)
            throw contest::RuleViolation("These cannot be filtered by " + in_quotes(name) + ".");
        filter.emplace_back(name, id);
    }
    return json_answer(list_of(collection, view_of(context), filter));
}

HandlerResult get_object(RequestContext& context) {
    return one_object(object_of(named_collection(context), view_of(context), context.arguments[2]));
}

HandlerResult get_files(RequestContext& context) {
    return http::Response{
        200,
        {{"Content-Type", "application/zip"}, {"Content-Disposition", http::attachment_named("files.zip")}},
        {http::chunk_of(files_of_submission(view_of(context), context.arguments[1]))}};
}

HandlerResult get_compile_errors(RequestContext& context) {
    const contest::Id id = contest::parse_id(context.arguments[1]);
    contest::openable_submission(context.repository.read(), context.viewer(), id);
    return one_object({{"text", json_text(contest::compile_errors_of(context.service, id))}});
}

}  // namespace grader::server::api

#include "server/pages/pages.hpp"

#include "base/secrets.hpp"
#include "base/url.hpp"
#include "server/http/paths.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"

namespace grader::server::pages {
namespace {

constexpr Bytes default_body_limit = 128 * KiB;
/// A whole room may be one client, before it has logged in.
constexpr std::size_t max_waiting_of_a_room = 2500;

const Route* find_route(const http::Request& request, std::vector<std::string>& arguments) {
    for (const Route& route : routes()) {
        if (route.method == request.method && http::matches(route.pattern, request.path, arguments))
            return &route;
    }
    return nullptr;
}

/// Another site's page can send a form, but cannot read the cookie.
void check_form_is_ours(const RequestContext& context) {
    if (http::comes_from_another_site(context.request))
        throw contest::Forbidden("This form came from another site.");
    if (context.token.empty())
        throw contest::Forbidden("Your browser sent no cookie. Allow cookies here, and reload the page.");
    if (!secrets_are_equal(context.form.text("csrf"), form_token(context.token)))
        throw contest::Forbidden("This page is from an earlier login. Copy what you typed, and reload it.");
}

/// Nothing if the visitor may go on.
std::optional<HandlerResult> turn_away(const RequestContext& context, const Route& route) {
    const bool is_page = route.method == "GET";
    if (!contest::admits(route.access, context.viewer().role)) {
        if (context.viewer().role != contest::Role::guest)
            throw contest::Forbidden("Your account may not do this.");
        if (!is_page) throw contest::Forbidden("You are logged out, so this was not sent. Log in again.");
        return Redirect{"/login?next=" + percent_encoded(context.request.target)};
    }
    const bool is_open_to_newcomers = route.pattern == "/password" || route.pattern == "/logout" ||
                                      route.answer == asset_file || route.answer == event_stream;
    if (!context.caller.must_change_password || is_open_to_newcomers) return std::nullopt;
    if (!is_page) throw contest::Forbidden("Choose your own password first.");
    return Redirect{"/password"};
}

HandlerResult answer_to(RequestContext& context, const Route* route) {
    // Here, and not only on arrival: the session may have ended while the request waited.
    context.caller = context.service.logins.identify(context.token);
    context.last_audit_entry = context.service.repository.read().last_audit_entry;
    if (route == nullptr) throw contest::NotFound("There is no such page.");
    if (std::optional<HandlerResult> instead = turn_away(context, *route)) return std::move(*instead);
    if (route->method != "POST") return route->answer(context);
    context.form = http::parse_form(context.request);
    context.request.body = std::string();
    check_form_is_ours(context);
    if (context.caller.session_id.empty() || context.form.text("nonce").empty() || !route->redirects())
        return route->answer(context);
    return context.app.repeated_forms.once(
        RepeatedForms::key_of(context.caller.session_id, context.request.target, context.form),
        [&] { return std::get<Redirect>(route->answer(context)); });
}

void serve_request(RequestContext& context, const Route* route) {
    try {
        send_answer(context, answer_to(context, route));
    } catch (const contest::NeedsConfirmation& need) {
        send_question(context, need);
    } catch (const http::BadForm& fault) {
        send_failure(context, 400, fault.sentence());
    } catch (...) {
        const contest::Failure failure = contest::current_failure(context.viewer(), context.request.target);
        send_failure(context, failure.status, failure.message);
    }
}

http::FairThreadPool* pool_for(AppContext& app, const Route* route) {
    switch (route == nullptr ? Pool::at_once : route->pool) {
        case Pool::page: return &app.page_pool;
        case Pool::change: return &app.change_pool;
        case Pool::password: return &app.password_pool;
        case Pool::slow: return &app.slow_pool;
        case Pool::at_once: break;
    }
    return nullptr;
}

void receive(AppContext& app, http::Request request, std::shared_ptr<http::Reply> reply) {
    const auto context = std::make_shared<RequestContext>(
        RequestContext{app, app.service, std::move(request), std::move(reply), contest::moment_now()});
    context->token = context->request.cookie(app.cookie_name);
    const Route* route = find_route(context->request, context->arguments);
    http::FairThreadPool* pool = pool_for(app, route);
    if (pool == nullptr) return serve_request(*context, route);
    const contest::Viewer viewer = app.service.logins.identify(context->token).viewer;
    // Nobody waits in a pool only to be turned away.
    if (!contest::admits(route->access, viewer.role) && pool == &app.slow_pool) pool = &app.page_pool;
    const auto task = [context, route](const std::stop_token& stop) {
        context->stop = stop;
        serve_request(*context, route);
    };
    if (!pool->add(viewer.id.empty() ? "@" + context->request.peer : viewer.id, context->request.body.size(),
                   task))
        send_failure(*context, contest::too_busy.status, contest::too_busy.message);
}

http::BodyLimit body_limit_for(AppContext& app, const http::Request& head) {
    std::vector<std::string> arguments;
    const Route* route = find_route(head, arguments);
    const bool takes_more =
        route != nullptr && route->body_limit != nullptr &&
        contest::admits(route->access, app.service.logins.identify(head.cookie(app.cookie_name)).viewer.role);
    return takes_more ? route->body_limit(app) : http::BodyLimit(default_body_limit);
}

}  // namespace

void FlashMessages::put(const std::string& session_id, std::string text) {
    const std::lock_guard lock(mutex_);
    if (!session_id.empty()) texts_[session_id] = std::move(text);
}

std::string FlashMessages::take(const std::string& session_id) {
    const std::lock_guard lock(mutex_);
    const auto taken = texts_.extract(session_id);
    return taken ? taken.mapped() : "";
}

contest::Id RequestContext::id_argument() const {
    return contest::parse_id(arguments.at(0));
}

contest::Actor RequestContext::actor() const {
    const std::string seen = form.text("seen");
    return {caller.viewer, seen.empty() ? std::nullopt : std::optional(contest::parse_id(seen)),
            form.text("confirmed")};
}

std::string RequestContext::account_key() const {
    return viewer().id.empty() ? ""
                               : Digest::of_parts(service.store.secret(), viewer().id).hex().substr(0, 16);
}

AppContext::AppContext(contest::Service& running)
    : service(running),
      // Browsers share cookies between the ports of a host.
      cookie_name("grader-" + running.repository.read()->settings.id),
      page_pool(3, max_waiting_of_a_room),
      change_pool(2, 100),
      password_pool(std::min(available_cores(), 4U), max_waiting_of_a_room),
      slow_pool(2, 4) {}

Pages::Pages(contest::Service& service) : app_(std::make_unique<AppContext>(service)) {}

Pages::~Pages() = default;

http::Handler Pages::handler() {
    return {[&app = *app_](const http::Request& head) { return body_limit_for(app, head); },
            [&app = *app_](http::Request request, std::shared_ptr<http::Reply> reply) {
                receive(app, std::move(request), std::move(reply));
            }};
}

}  // namespace grader::server::pages

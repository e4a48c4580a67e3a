#include "server/pages/pages.hpp"

#include "base/secrets.hpp"
#include "base/url.hpp"
#include "server/http/paths.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

constexpr Bytes usual_body_limit = 128 * KiB;
/// A whole room may be one client, before it has logged in.
constexpr std::size_t most_waiting_of_a_room = 2500;

const Route* find_route(const http::Request& request, std::vector<std::string>& arguments) {
    for (const Route& route : routes()) {
        if (route.method == request.method && http::matches(route.pattern, request.path, arguments))
            return &route;
    }
    return nullptr;
}

/// Another site's page can send a form, but cannot read the cookie.
void check_form_is_ours(const Visit& visit) {
    if (http::comes_from_another_site(visit.request)) throw Forbidden("This form came from another site.");
    if (visit.token.empty())
        throw Forbidden("Your browser sent no cookie. Allow cookies here, and reload the page.");
    if (!secrets_are_equal(visit.form.text("csrf"), form_token(visit.token)))
        throw Forbidden("This page is from an earlier login. Copy what you typed, and reload it.");
}

/// Nothing if the visitor may go on.
std::optional<Answer> turn_away(const Visit& visit, const Route& route) {
    const bool is_page = route.method == "GET";
    if (!admits(route.access, visit.viewer().role)) {
        if (visit.viewer().role != Role::guest) throw Forbidden("Your account may not do this.");
        if (!is_page) throw Forbidden("You are logged out, so this was not sent. Log in again.");
        return Redirect{"/login?next=" + percent_encoded(visit.request.target)};
    }
    const bool is_open_to_newcomers = route.pattern == "/password" || route.pattern == "/logout" ||
                                      route.answer == asset_file || route.answer == event_stream;
    if (!visit.caller.must_change_password || is_open_to_newcomers) return std::nullopt;
    if (!is_page) throw Forbidden("Choose your own password first.");
    return Redirect{"/password"};
}

Answer answer_to(Visit& visit, const Route* route) {
    // Here, and not only on arrival: the session may have ended while the request waited.
    visit.caller = visit.service.logins.identify(visit.token);
    visit.last_audit_entry = visit.service.ledger.read().last_audit_entry;
    if (route == nullptr) throw NotFound("There is no such page.");
    if (std::optional<Answer> instead = turn_away(visit, *route)) return std::move(*instead);
    if (route->method != "POST") return route->answer(visit);
    visit.form = http::parse_form(visit.request);
    visit.request.body = std::string();
    check_form_is_ours(visit);
    if (visit.caller.session_id.empty() || visit.form.text("nonce").empty() || !route->redirects())
        return route->answer(visit);
    return visit.site.repeated_forms.once(
        RepeatedForms::key_of(visit.caller.session_id, visit.request.target, visit.form),
        [&] { return std::get<Redirect>(route->answer(visit)); });
}

void serve_visit(Visit& visit, const Route* route) {
    try {
        send_answer(visit, answer_to(visit, route));
    } catch (const NeedsConfirmation& need) {
        send_question(visit, need);
    } catch (const http::BadForm& fault) {
        send_failure(visit, 400, fault.sentence());
    } catch (...) {
        const Failure failure = current_failure(visit.viewer(), visit.request.target);
        send_failure(visit, failure.status, failure.message);
    }
}

http::Lane* lane_for(Site& site, const Route* route) {
    switch (route == nullptr ? Pace::at_once : route->pace) {
        case Pace::page: return &site.page_lane;
        case Pace::change: return &site.change_lane;
        case Pace::password: return &site.password_lane;
        case Pace::slow: return &site.slow_lane;
        case Pace::at_once: break;
    }
    return nullptr;
}

void receive(Site& site, http::Request request, std::shared_ptr<http::Reply> reply) {
    const auto visit = std::make_shared<Visit>(
        Visit{site, site.service, std::move(request), std::move(reply), moment_now()});
    visit->token = visit->request.cookie(site.cookie_name);
    const Route* route = find_route(visit->request, visit->arguments);
    http::Lane* lane = lane_for(site, route);
    if (lane == nullptr) return serve_visit(*visit, route);
    const Viewer viewer = site.service.logins.identify(visit->token).viewer;
    // Nobody waits in a lane only to be turned away.
    if (!admits(route->access, viewer.role) && lane == &site.slow_lane) lane = &site.page_lane;
    const auto task = [visit, route](const std::stop_token& stop) {
        visit->stop = stop;
        serve_visit(*visit, route);
    };
    if (!lane->add(viewer.id.empty() ? "@" + visit->request.peer : viewer.id, visit->request.body.size(),
                   task))
        send_failure(*visit, too_busy.status, too_busy.message);
}

http::BodyLimit body_limit_for(Site& site, const http::Request& head) {
    std::vector<std::string> arguments;
    const Route* route = find_route(head, arguments);
    const bool takes_more =
        route != nullptr && route->body_limit != nullptr &&
        admits(route->access, site.service.logins.identify(head.cookie(site.cookie_name)).viewer.role);
    return takes_more ? route->body_limit(site) : http::BodyLimit(usual_body_limit);
}

}  // namespace

void Notices::put(const std::string& session_id, std::string text) {
    const std::lock_guard lock(mutex_);
    if (!session_id.empty()) texts_[session_id] = std::move(text);
}

std::string Notices::take(const std::string& session_id) {
    const std::lock_guard lock(mutex_);
    const auto taken = texts_.extract(session_id);
    return taken ? taken.mapped() : "";
}

Serial Visit::serial() const {
    return serial_in(arguments.at(0));
}

Actor Visit::actor() const {
    const std::string seen = form.text("seen");
    return {caller.viewer, seen.empty() ? std::nullopt : std::optional(serial_in(seen)),
            form.text("confirmed")};
}

std::string Visit::account_key() const {
    return viewer().id.empty() ? ""
                               : Digest::of_parts(service.store.secret(), viewer().id).hex().substr(0, 16);
}

Site::Site(Service& running)
    : service(running),
      // Browsers share cookies between the ports of a host.
      cookie_name("grader-" + running.ledger.read()->settings.id),
      page_lane(3, most_waiting_of_a_room),
      change_lane(2, 100),
      password_lane(std::min(available_cores(), 4U), most_waiting_of_a_room),
      slow_lane(2, 4) {}

Pages::Pages(Service& service) : site_(std::make_unique<Site>(service)) {}

Pages::~Pages() = default;

http::Handler Pages::handler() {
    return {[&site = *site_](const http::Request& head) { return body_limit_for(site, head); },
            [&site = *site_](http::Request request, std::shared_ptr<http::Reply> reply) {
                receive(site, std::move(request), std::move(reply));
            }};
}

}  // namespace grader::web

// This file has the API's handlers that change the contest.
#include <fmt/core.h>

#include <algorithm>
#include <boost/json/parse.hpp>

#include "base/base64.hpp"
#include "base/display.hpp"
#include "contest/actions/clarifying.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/submitting.hpp"
#include "contest/actions/typed_text.hpp"
#include "server/api/collections.hpp"
#include "server/api/handlers.hpp"
#include "server/http/forms.hpp"

namespace grader::server::api {
namespace {

/// The specification forbids changing the start when less than this time is left before the start, because
/// the room is already counting down.
constexpr std::chrono::seconds notice_of_a_start(30);

/// A JSON object that a client sent. A property that is null counts as absent.
class Posted {
public:
    explicit Posted(const http::Request& request) {
        boost::system::error_code error;
        json::value value = json::parse(request.body, error);
        if (error || !value.is_object())
            throw contest::RuleViolation("The body must be a JSON object" +
                                         (error ? ": " + error.message() : "") + ".");
        fields_ = std::move(value.get_object());
    }

    bool mentions(std::string_view name) const { return fields_.contains(name); }

    const json::value* find(std::string_view name) const {
        const json::value* value = fields_.if_contains(name);
        return value == nullptr || value->is_null() ? nullptr : value;
    }

    std::string text(std::string_view name) const {
        const json::value* value = find(name);
        if (value != nullptr && !value->is_string())
            throw contest::RuleViolation(fmt::format("\"{}\" must be a string.", name));
        return value == nullptr ? "" : std::string(value->get_string());
    }

    std::string required_text(std::string_view name) const {
        if (text(name).empty()) throw contest::RuleViolation(fmt::format("\"{}\" is missing.", name));
        return text(name);
    }

    void refuse_what_the_server_sets() const {
        for (const char* name : {"id", "time", "contest_time"}) {
            if (find(name) != nullptr)
                throw contest::RuleViolation(fmt::format("\"{}\" is set by the server. Leave it out.", name));
        }
    }

private:
    json::object fields_;
};

void require_own_team(const RequestContext& context, const std::string& team_id) {
    if (!team_id.empty() && team_id != context.viewer().team_id)
        throw contest::Forbidden("You cannot speak for that team.");
}

File zip_in(const Posted& posted) {
    const json::value* files = posted.find("files");
    const bool has_one = files != nullptr && files->is_array() && files->get_array().size() == 1;
    const json::object* file = has_one ? files->get_array().front().if_object() : nullptr;
    const json::value* data = file != nullptr ? file->if_contains("data") : nullptr;
    if (data == nullptr || !data->is_string())
        throw contest::RuleViolation(
            R"("files" must be a list of one object, whose "data" is a zip in base64.)");
    if (const json::value* mime = file->if_contains("mime");
        mime != nullptr && !mime->is_null() && *mime != "application/zip")
        throw contest::RuleViolation(R"("mime" can only be "application/zip".)");
    std::optional<std::string> zip = from_base64(data->get_string());
    if (!zip) throw contest::RuleViolation(R"("data" is not base64.)");
    return {"files.zip", false, std::move(*zip)};
}

contest::Draft draft_from_json(const RequestContext& context) {
    const Posted posted(context.request);
    posted.refuse_what_the_server_sets();
    require_own_team(context, posted.text("team_id"));
    return {posted.required_text("problem_id"),
            {zip_in(posted)},
            "",
            posted.text("language_id"),
            posted.text("entry_point")};
}

/// Reads a submission in the multipart form that DOMjudge accepts.
contest::Draft draft_from_form(const RequestContext& context) {
    http::Form form = http::parse_form(context.request);
    const auto either = [&](const std::string& name) {
        return form.text(name).empty() ? form.text(name + "_id") : form.text(name);
    };
    require_own_team(context, form.text("team_id"));
    contest::Draft draft{either("problem"), {}, "", either("language"), form.text("entry_point")};
    for (http::Upload& upload : form.uploads)
        draft.uploads.push_back({upload.file_name, false, std::move(upload.content)});
    return draft;
}

HandlerResult created(const RequestContext& context, Type type, contest::Id id) {
    const Collection& collection = collection_of(type);
    http::Response response =
        json_answer(json_line(object_of(collection, view_of(context), std::to_string(id))), 201);
    response.headers.emplace_back(
        "Location", context.hosted.mount.url(
                        fmt::format("/api/contests/{}/{}/{}", context.arguments[0], collection.name, id)));
    return response;
}

/// Returns the id of the team that a message is addressed to, or an empty string for everyone.
std::string recipient_in(const Posted& posted) {
    const json::value* list = posted.find("to_team_ids");
    const bool is_single = list != nullptr && list->is_array() && list->get_array().size() == 1 &&
                           list->get_array().front().is_string() && list->get_array().front() != "";
    if (posted.find("to_group_ids") != nullptr || (list != nullptr && !is_single))
        throw contest::RuleViolation("A message goes to one team, or to everyone.");
    return is_single ? std::string(list->get_array().front().get_string()) : posted.text("to_team_id");
}

contest::Id send_as_jury(const RequestContext& context, const Posted& posted) {
    const std::string team_id = recipient_in(posted);
    if (posted.find("reply_to_id") == nullptr)
        return contest::announce(context.repository, contest::Actor{context.viewer()}, team_id,
                                 posted.text("problem_id"), posted.required_text("text"));
    const contest::Id question_id = contest::parse_id(posted.text("reply_to_id"));
    if (!team_id.empty() &&
        team_id != contest::existing(context.repository.read()->clarifications, question_id, "question")
                       .from_team_id)
        throw contest::RuleViolation("An answer goes to the team that asked, or to everyone.");
    return contest::answer(context.repository, contest::Actor{context.viewer()}, question_id,
                           posted.required_text("text"), team_id.empty());
}

Timestamp moment_in(const RequestContext& context, const std::string& text) {
    // The API's times have milliseconds, which typed_time() drops, so the milliseconds are read separately.
    const std::size_t dot = text.find('.', text.rfind('T'));
    std::string digits(dot == std::string_view::npos ? "" : text.substr(dot + 1));
    digits.erase(std::min(digits.find_first_not_of("0123456789"), digits.size()));
    digits.resize(3, '0');
    const contest::Milliseconds fraction(contest::parse_id(digits));
    return contest::typed_time(std::string(context.repository.read()->settings.time_zone), text) + fraction;
}

void patch_start(const RequestContext& context, const Posted& posted) {
    const std::string start_text = posted.text("start_time");
    const std::string held_text = posted.text("countdown_pause_time");
    const std::optional<Timestamp> start =
        start_text.empty() ? std::nullopt : std::optional(moment_in(context, start_text));
    const std::optional<contest::Milliseconds> held = contest::parse_span(held_text);
    if (!held_text.empty() && (!held || start))
        throw contest::RuleViolation(
            R"("countdown_pause_time" is written like "0:05:00", and needs a "start_time" of null.)");
    const Timestamp soonest = current_time() + notice_of_a_start;
    if (context.repository.read()->schedule.start.value_or(soonest) < soonest)
        throw contest::Forbidden("The contest has started, or will within 30 seconds.");
    if (start.value_or(soonest) < soonest)
        throw contest::Forbidden("The start must be at least 30 seconds from now.");
    contest::set_start(context.repository, contest::Actor{context.viewer()}, start, held);
}

}  // namespace

HandlerResult post_submission(RequestContext& context) {
    const bool is_form = ascii_lower(context.request.header("content-type")).starts_with("multipart/");
    contest::Draft draft = is_form ? draft_from_form(context) : draft_from_json(context);
    // The pseudo-language "answers", for submitted output files, has no recipe. It is detected from the files
    // instead.
    if (draft.language == judge::answers_language) draft.language.clear();
    return created(context, Type::submissions,
                   contest::submit(context.service, context.viewer(), std::move(draft),
                                   std::chrono::floor<contest::Milliseconds>(context.request.arrived),
                                   {context.request.header("idempotency-key")}));
}

HandlerResult post_clarification(RequestContext& context) {
    if (context.viewer().role == contest::Role::staff)
        throw contest::Forbidden("Your account may not do this.");
    const Posted posted(context.request);
    posted.refuse_what_the_server_sets();
    require_own_team(context, posted.text("from_team_id"));
    if (contest::is_jury(context.viewer()))
        return created(context, Type::clarifications, send_as_jury(context, posted));
    if (!recipient_in(posted).empty()) throw contest::Forbidden("A team can write only to the jury.");
    return created(context, Type::clarifications,
                   contest::ask(context.repository, context.viewer(), posted.text("problem_id"),
                                posted.required_text("text")));
}

HandlerResult patch_contest(RequestContext& context) {
    const Posted posted(context.request);
    if (posted.required_text("id") != context.arguments[0])
        throw contest::Conflict(R"("id" is not that of this contest.)");
    if (posted.mentions("start_time") == posted.mentions("scoreboard_thaw_time"))
        throw contest::RuleViolation(R"(Give either "start_time" or "scoreboard_thaw_time".)");
    if (posted.mentions("start_time")) {
        patch_start(context, posted);
    } else if (const Timestamp wanted = moment_in(context, posted.required_text("scoreboard_thaw_time"));
               contest::set_thaw(context.repository, contest::Actor{context.viewer()}, wanted) == wanted) {
        return http::Response{204};
    }
    return json_answer(json_line(object_of(collection_of(Type::contest), view_of(context))));
}

}  // namespace grader::server::api

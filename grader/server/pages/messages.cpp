#include "server/pages/messages.hpp"

#include <ranges>

#include "base/display.hpp"
#include "contest/actions/clarifying.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/typed_text.hpp"
#include "server/pages/layout.hpp"

namespace grader::server::pages {
namespace {

bool answers_own_question(const contest::Viewer& viewer, const contest::ContestState& state,
                          const contest::Clarification& message) {
    const contest::Clarification* question = state.clarifications.get(message.reply_to_id);
    return question != nullptr && question->is_question() && contest::is_own(viewer, question->from_team_id);
}

/// Other teams are never told who asked a question that is answered for everyone.
std::string heading_of(const contest::Viewer& viewer, const contest::ContestState& state,
                       const contest::Clarification& message) {
    const auto name_of = [&](const std::string& id) {
        return contest::is_jury(viewer) ? state.teams.at(id).name : "you";
    };
    const contest::Clarification* earlier = state.clarifications.get(message.reply_to_id);
    if (message.is_question())
        return (earlier != nullptr ? "Follow-up from " : "Question from ") + name_of(message.from_team_id);
    if (!message.to_team_id.empty())
        return (earlier != nullptr ? "Answer to " : "To ") + name_of(message.to_team_id);
    if (earlier == nullptr) return "To everyone";
    const bool names_asker = contest::is_jury(viewer) || answers_own_question(viewer, state, message);
    return "Answer to everyone" + (names_asker ? ", asked by " + name_of(earlier->from_team_id) : "");
}

}  // namespace

std::string read_cookie_name(const RequestContext& context) {
    return "grader-" + context.hosted.id + "-read" + context.account_key().substr(0, 8);
}

json::object message_values(const contest::Viewer& viewer, const contest::ContestState& state,
                            const contest::Clarification& message) {
    const contest::ContestProblem* problem = state.problems.get(message.problem_id);
    const contest::Clarification* earlier = state.clarifications.get(message.reply_to_id);
    const bool is_in_contest = state.schedule.phase(message.time) != contest::Phase::before &&
                               message.contest_time <= state.schedule.duration;
    return {{"id", message.id},
            {"heading", heading_of(viewer, state, message)},
            {"badge", problem != nullptr ? problem_badge(*problem) : ""},
            {"time", is_in_contest ? contest::format_span(message.contest_time)
                                   : contest::shown_time(state, message.time)},
            {"sent_at", message.time.time_since_epoch().count()},
            {"is_open", message.is_question() && !message.is_answered},
            {"is_question", message.is_question()},
            {"quoted", earlier != nullptr ? printable(contest::own_words_of(state, *earlier)) : ""},
            {"text", printable(contest::own_words_of(state, message))}};
}

std::string messages_markup(const RequestContext& context, const contest::ReadView& read_view,
                            const MessageList& list) {
    json::array messages;
    for (const auto& [id, message] : std::views::reverse(read_view->clarifications)) {
        if (messages.size() == list.limit) break;
        if (!contest::may_see(context.viewer(), message, read_view.state, read_view.now) ||
            !list.is_wanted(message))
            continue;
        json::object values = message_values(context.viewer(), read_view.state, message);
        values["may_follow_up"] =
            list.may_follow_up && answers_own_question(context.viewer(), read_view.state, message);
        messages.push_back(std::move(values));
    }
    if (messages.empty()) return "";
    return render_part(context.hosted.mount, "messages",
                       {{"messages", std::move(messages)},
                        {"hidden_fields", hidden_fields(context)},
                        {"longest", contest::longest_message}});
}

}  // namespace grader::server::pages

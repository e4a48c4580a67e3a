#include "service/clarifying.hpp"
#include "service/typed_text.hpp"
#include "web/choices.hpp"
#include "web/messages.hpp"
#include "web/routes.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_listed_messages = 1000;

/// An answer shows its question, so that one need not be listed again.
std::function<bool(const Clarification&)> without_answered(const ContestState& state) {
    std::set<Serial> quoted;
    for (const auto& [id, message] : state.clarifications) quoted.insert(message.reply_to_id);
    return
        [quoted = std::move(quoted)](const Clarification& message) { return !quoted.contains(message.id); };
}

}  // namespace

Answer clarifications_page(Visit& visit) {
    if (is_jury(visit.viewer())) return Redirect{"/jury/clarifications"};
    const Reading reading = visit.service.ledger.read();
    const bool is_team = visit.viewer().role == Role::team;
    const bool lists_problems = may_see_problems(visit.viewer(), reading->schedule, reading.now);
    return View{"clarifications",
                is_team ? "Clarifications" : "Announcements",
                {{"may_ask", is_team && !reading->schedule.finalised},
                 {"read_cookie", visit.site.cookie_name + "-read"},
                 {"longest", longest_message},
                 {"problems", lists_problems ? problem_options(visit.service, reading.state) : ""},
                 {"messages",
                  messages_markup(visit, reading, without_answered(reading.state), most_listed_messages)}}};
}

Answer take_question(Visit& visit) {
    ask(visit.service, visit.viewer(), visit.form.text("problem"), visit.form.text("text"));
    return Redirect{"/clarifications", "Your question is with the jury."};
}

Answer questions_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    json::array open;
    for (const auto& [id, message] : reading->clarifications) {
        if (message.is_question() && !message.is_answered)
            open.push_back(message_values(visit.viewer(), reading.state, message));
    }
    const auto is_settled = [is_listed = without_answered(reading.state)](const Clarification& message) {
        return is_listed(message) && (!message.is_question() || message.is_answered);
    };
    return View{"questions",
                "Clarifications",
                {{"open", std::move(open)},
                 {"longest", longest_message},
                 {"problems", problem_options(visit.service, reading.state)},
                 {"teams", team_options(reading.state)},
                 {"messages", messages_markup(visit, reading, is_settled, most_listed_messages)}}};
}

Answer take_answer(Visit& visit) {
    const std::string reader = visit.form.text("to");
    if (reader == "nobody") {
        dismiss(visit.service, visit.viewer(), visit.serial());
        return Redirect{"/jury/clarifications", "The question is closed."};
    }
    answer(visit.service, visit.viewer(), visit.serial(), visit.form.text("text"), reader == "everyone");
    return Redirect{"/jury/clarifications", "The answer is sent."};
}

Answer take_announcement(Visit& visit) {
    announce(visit.service, visit.viewer(), visit.form.text("team"), visit.form.text("problem"),
             visit.form.text("text"));
    return Redirect{"/jury/clarifications", "The message is sent."};
}

}  // namespace grader::web

#include <fmt/core.h>

#include <algorithm>

#include "contest/actions/clarifying.hpp"
#include "contest/actions/typed_text.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/messages.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_listed_messages = 1000;

/// By the question's id, oldest first.
std::map<Serial, std::vector<const Clarification*>> answers_by_question(const ContestState& state) {
    std::map<Serial, std::vector<const Clarification*>> answers;
    for (const auto& [id, message] : state.clarifications) {
        if (!message.is_question() && message.reply_to_id != 0)
            answers[message.reply_to_id].push_back(&message);
    }
    return answers;
}

/// The open questions, oldest first, and then the closed ones, newest first.
json::array thread_values(const Viewer& viewer, const ContestState& state) {
    std::vector<const Clarification*> questions;
    for (const auto& [id, message] : state.clarifications) {
        if (message.is_question()) questions.push_back(&message);
    }
    std::ranges::sort(questions, {}, [](const Clarification* question) {
        return std::pair(question->is_answered, question->is_answered ? -question->id : question->id);
    });
    questions.resize(std::min(questions.size(), most_listed_messages));
    auto answers = answers_by_question(state);
    json::array threads;
    for (const Clarification* question : questions) {
        json::object thread = message_values(viewer, state, *question);
        json::array replies;
        for (const Clarification* reply : answers[question->id])
            replies.push_back(message_values(viewer, state, *reply));
        thread["version"] = fmt::format("{} {}", replies.size(), question->is_answered);
        thread["answers"] = std::move(replies);
        thread["has_answers"] = !answers[question->id].empty();
        threads.push_back(std::move(thread));
    }
    return threads;
}

}  // namespace

Answer clarifications_page(Visit& visit) {
    if (is_jury(visit.viewer())) return Redirect{"/jury/clarifications"};
    const Reading reading = visit.service.ledger.read();
    const bool is_team = visit.viewer().role == Role::team;
    const bool may_ask = is_team && !reading->schedule.finalised;
    const bool lists_problems = may_see_problems(visit.viewer(), reading->schedule, reading.now);
    // An answer shows its question, so that one need not be listed again.
    const auto is_listed = [answers = answers_by_question(reading.state)](const Clarification& message) {
        return !message.is_answered || !answers.contains(message.id);
    };
    return View{
        "clarifications",
        is_team ? "Clarifications" : "Announcements",
        {{"may_ask", may_ask},
         {"read_cookie", read_cookie_name(visit)},
         {"longest", longest_message},
         {"problems", lists_problems ? problem_options(visit.service, reading->problems_in_order()) : ""},
         {"messages", messages_markup(visit, reading, {is_listed, most_listed_messages, may_ask})}}};
}

Answer take_question(Visit& visit) {
    ask(visit.service, visit.viewer(), visit.form.text("problem"), visit.form.text("text"),
        serial_in(visit.form.text("reply_to")));
    return Redirect{"/clarifications", "Your question is with the jury."};
}

Answer questions_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const auto is_announcement = [](const Clarification& message) {
        return !message.is_question() && message.reply_to_id == 0;
    };
    json::array threads = thread_values(visit.viewer(), reading.state);
    const bool has_open = !threads.empty() && threads.front().at("is_open").as_bool();
    return View{"questions",
                "Clarifications",
                {{"threads", std::move(threads)},
                 {"has_open", has_open},
                 {"longest", longest_message},
                 {"problems", problem_options(visit.service, reading->all_problems_in_order())},
                 {"teams", team_options(reading.state)},
                 {"messages", messages_markup(visit, reading, {is_announcement, most_listed_messages})}}};
}

Answer take_answer(Visit& visit) {
    const std::string reader = visit.form.text("to");
    const Serial id = visit.serial();
    const bool sends_text = reader != "nobody" && reader != "reopen";
    if (sends_text) {
        answer(visit.service, visit.actor(), id, visit.form.text("text"), reader == "everyone");
    } else {
        set_question_closed(visit.service, visit.actor(), id, reader == "nobody");
    }
    const Reading reading = visit.service.ledger.read();
    return Redirect{"/jury/clarifications",
                    fmt::format("Question {}, from {}, is {}.", id,
                                reading->teams.at(reading->clarifications.at(id).from_team_id).name,
                                reader == "everyone" ? "answered for everyone"
                                : sends_text         ? "answered"
                                : reader == "nobody" ? "closed"
                                                     : "open again")};
}

Answer take_announcement(Visit& visit) {
    const std::string team_id = visit.form.text("team");
    announce(visit.service, visit.actor(), team_id, visit.form.text("problem"), visit.form.text("text"));
    const std::string reader =
        team_id.empty() ? "everyone" : visit.service.ledger.read()->teams.at(team_id).name;
    return Redirect{"/jury/clarifications", "The message is sent to " + reader + "."};
}

}  // namespace grader::web

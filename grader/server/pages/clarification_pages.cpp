#include <fmt/core.h>

#include <algorithm>

#include "contest/actions/clarifying.hpp"
#include "contest/actions/typed_text.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/messages.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t max_listed_messages = 1000;

/// Maps each question's id to its answers, oldest first.
std::map<contest::Id, std::vector<const contest::Clarification*>> answers_by_question(
    const contest::ContestState& state) {
    std::map<contest::Id, std::vector<const contest::Clarification*>> answers;
    for (const auto& [id, message] : state.clarifications) {
        if (!message.is_question() && message.reply_to_id != 0)
            answers[message.reply_to_id].push_back(&message);
    }
    return answers;
}

/// Lists the open questions, oldest first, and then the closed questions, newest first.
json::array thread_values(const contest::Viewer& viewer, const contest::ContestState& state) {
    std::vector<const contest::Clarification*> questions;
    for (const auto& [id, message] : state.clarifications) {
        if (message.is_question()) questions.push_back(&message);
    }
    std::ranges::sort(questions, {}, [](const contest::Clarification* question) {
        return std::pair(question->is_answered, question->is_answered ? -question->id : question->id);
    });
    questions.resize(std::min(questions.size(), max_listed_messages));
    auto answers = answers_by_question(state);
    json::array threads;
    for (const contest::Clarification* question : questions) {
        json::object thread = message_values(viewer, state, *question);
        json::array replies;
        for (const contest::Clarification* reply : answers[question->id])
            replies.push_back(message_values(viewer, state, *reply));
        thread["version"] = fmt::format("{} {}", replies.size(), question->is_answered);
        thread["answers"] = std::move(replies);
        thread["has_answers"] = !answers[question->id].empty();
        threads.push_back(std::move(thread));
    }
    return threads;
}

}  // namespace

HandlerResult clarifications_page(RequestContext& context) {
    if (contest::is_jury(context.viewer())) return Redirect{"/jury/clarifications"};
    const contest::ReadView read_view = context.repository.read();
    const bool is_team = context.viewer().role == contest::Role::team;
    const bool may_ask = is_team && !read_view->schedule.finalised;
    const bool lists_problems = contest::may_see_problems(context.viewer(), read_view.state, read_view.now);
    // An answer quotes its question, so an answered question is not listed separately.
    const auto is_listed = [answers =
                                answers_by_question(read_view.state)](const contest::Clarification& message) {
        return !message.is_answered || !answers.contains(message.id);
    };
    return View{
        "clarifications",
        is_team ? "Clarifications" : "Announcements",
        {{"may_ask", may_ask},
         {"read_cookie", read_cookie_name(context)},
         {"longest", contest::longest_message},
         {"problems", lists_problems
                          ? problem_options(context.service.problem_store, read_view->problems_in_order())
                          : ""},
         {"messages", messages_markup(context, read_view, {is_listed, max_listed_messages, may_ask})}}};
}

HandlerResult post_question(RequestContext& context) {
    contest::ask(context.repository, context.viewer(), context.form.text("problem"),
                 context.form.text("text"), contest::parse_id(context.form.text("reply_to")));
    return Redirect{"/clarifications", "Your question is with the jury."};
}

HandlerResult questions_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const auto is_announcement = [](const contest::Clarification& message) {
        return !message.is_question() && message.reply_to_id == 0;
    };
    json::array threads = thread_values(context.viewer(), read_view.state);
    const bool has_open = !threads.empty() && threads.front().at("is_open").as_bool();
    return View{
        "questions",
        "Clarifications",
        {{"threads", std::move(threads)},
         {"has_open", has_open},
         {"longest", contest::longest_message},
         {"problems", problem_options(context.service.problem_store, read_view->all_problems_in_order())},
         {"teams", team_options(read_view.state)},
         {"messages", messages_markup(context, read_view, {is_announcement, max_listed_messages})}}};
}

HandlerResult post_answer(RequestContext& context) {
    const std::string reader = context.form.text("to");
    const contest::Id id = context.id_argument();
    const bool sends_text = reader != "nobody" && reader != "reopen";
    if (sends_text) {
        contest::answer(context.repository, context.actor(), id, context.form.text("text"),
                        reader == "everyone");
    } else {
        contest::set_question_closed(context.repository, context.actor(), id, reader == "nobody");
    }
    const contest::ReadView read_view = context.repository.read();
    return Redirect{"/jury/clarifications",
                    fmt::format("Question {}, from {}, is {}.", id,
                                read_view->teams.at(read_view->clarifications.at(id).from_team_id).name,
                                reader == "everyone" ? "answered for everyone"
                                : sends_text         ? "answered"
                                : reader == "nobody" ? "closed"
                                                     : "open again")};
}

HandlerResult post_announcement(RequestContext& context) {
    const std::string team_id = context.form.text("team");
    contest::announce(context.repository, context.actor(), team_id, context.form.text("problem"),
                      context.form.text("text"));
    const std::string reader =
        team_id.empty() ? "everyone" : context.repository.read()->teams.at(team_id).name;
    return Redirect{"/jury/clarifications", "The message is sent to " + reader + "."};
}

}  // namespace grader::server::pages

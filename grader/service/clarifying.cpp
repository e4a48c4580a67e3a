#include "service/clarifying.hpp"
#include "service/typed_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader {
namespace {

Serial post_message(Edit& edit, Clarification message) {
    message.id = edit.state.clarifications.next_id();
    message.time = edit.now;
    message.contest_time = edit.state.schedule.contest_time(edit.now);
    edit.put.emplace_back(message);
    return message.id;
}

Clarification close_question(Edit& edit, Serial id) {
    Clarification question = existing(edit.state.clarifications, id, "question");
    if (!question.is_question()) throw NotFound("There is no such question.");
    question.is_answered = true;
    edit.put.emplace_back(question);
    return question;
}

}  // namespace

Serial ask(Service& service, const Viewer& team, const std::string& problem_id, std::string_view text) {
    if (!problem_id.empty()) visible_problem(service.ledger.read(), team, problem_id);
    Serial id = 0;
    service.ledger.change([&](Edit& edit) {
        if (edit.state.schedule.finalised)
            throw Refusal("The results are final, and the jury takes no more questions.");
        const auto open = std::ranges::count_if(edit.state.clarifications, [&](const auto& entry) {
            return entry.second.from_team_id == team.team_id && !entry.second.is_answered;
        });
        if (open >= most_open_questions)
            throw TooOften(fmt::format("{} of your questions are open. Wait for an answer.", open));
        id = post_message(edit, {.from_team_id = team.team_id,
                                 .problem_id = problem_id,
                                 .text = checked_text(text, "The question")});
    });
    return id;
}

Serial answer(Service& service, const Viewer& judge, Serial question_id, std::string_view text,
              bool to_everyone) {
    Serial id = 0;
    service.ledger.change([&](Edit& edit) {
        const Clarification question = close_question(edit, question_id);
        const std::string quote = to_everyone ? "> " + replace_all(question.text, "\n", "\n> ") + "\n\n" : "";
        id = post_message(edit, {.to_team_id = to_everyone ? "" : question.from_team_id,
                                 .reply_to_id = question_id,
                                 .problem_id = question.problem_id,
                                 .text = quote + checked_text(text, "The answer")});
        edit.note(judge.username,
                  fmt::format("answered question {}{}", question_id, to_everyone ? " for everyone" : ""));
    });
    return id;
}

void dismiss(Service& service, const Viewer& judge, Serial question_id) {
    service.ledger.change([&](Edit& edit) {
        close_question(edit, question_id);
        edit.note(judge.username, fmt::format("closed question {} without an answer", question_id));
    });
}

Serial announce(Service& service, const Viewer& judge, const std::string& team_id,
                const std::string& problem_id, std::string_view text) {
    Serial id = 0;
    service.ledger.change([&](Edit& edit) {
        if (!problem_id.empty()) existing(edit.state.problems, problem_id, "problem");
        const std::string reader =
            team_id.empty() ? "everyone" : existing(edit.state.teams, team_id, "team").name;
        id = post_message(
            edit,
            {.to_team_id = team_id, .problem_id = problem_id, .text = checked_text(text, "The message")});
        edit.note(judge.username, fmt::format("sent message {} to {}", id, reader));
    });
    return id;
}

}  // namespace grader

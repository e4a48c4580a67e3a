#include "contest/actions/clarifying.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader {
namespace {

Serial post_message(Edit& edit, Clarification message) {
    message.id = edit.state.clarifications.next_id();
    message.time = edit.now;
    message.contest_time = edit.state.schedule.contest_time(edit.now);
    edit.put.emplace_back(message);
    return message.id;
}

std::string question_subject(Serial id) {
    return fmt::format("question/{}", id);
}

Clarification mark_question(Edit& edit, const Actor& judge, Serial id, bool is_closed) {
    Clarification question = existing(edit.state.clarifications, id, "question");
    if (!question.is_question()) throw NotFound("There is no such question.");
    refuse_if_stale(edit, judge, question_subject(id));
    question.is_answered = is_closed;
    edit.put.emplace_back(question);
    return question;
}

std::string quotation_of(const Clarification& question) {
    return "> " + replace_all(question.text, "\n", "\n> ") + "\n\n";
}

const Clarification& answer_to_follow_up(const Edit& edit, const Viewer& team, Serial id) {
    const Clarification* message = edit.state.clarifications.get(id);
    if (message == nullptr || message->is_question() ||
        !may_see(team, *message, edit.state.schedule, edit.now))
        throw NotFound("There is no such answer.");
    return *message;
}

}  // namespace

Serial ask(Service& service, const Viewer& team, const std::string& problem_id, std::string_view text,
           Serial reply_to_id) {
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
        id = post_message(
            edit, {.from_team_id = team.team_id,
                   .reply_to_id = reply_to_id,
                   .problem_id = reply_to_id != 0 ? answer_to_follow_up(edit, team, reply_to_id).problem_id
                                                  : problem_id,
                   .text = checked_text(text, "The question")});
    });
    return id;
}

Serial answer(Service& service, const Actor& judge, Serial question_id, std::string_view text,
              bool to_everyone) {
    Serial id = 0;
    service.ledger.change([&](Edit& edit) {
        const Clarification question = mark_question(edit, judge, question_id, true);
        const std::string words = checked_text(text, "The answer");
        id = post_message(edit, {.to_team_id = to_everyone ? "" : question.from_team_id,
                                 .reply_to_id = question_id,
                                 .problem_id = question.problem_id,
                                 .text = (to_everyone ? quotation_of(question) : "") + words});
        edit.note(judge.username,
                  fmt::format("answered question {}{} with {}", question_id,
                              to_everyone ? " for everyone" : "", in_quotes(words)),
                  question_subject(question_id));
    });
    return id;
}

void set_question_closed(Service& service, const Actor& judge, Serial question_id, bool is_closed) {
    service.ledger.change([&](Edit& edit) {
        if (!is_closed) refuse_if_finalised(edit.state);
        mark_question(edit, judge, question_id, is_closed);
        if (edit.state.clarifications.at(question_id).is_answered == is_closed)
            throw Conflict(
                fmt::format("Question {} is {} already.", question_id, is_closed ? "closed" : "open"));
        edit.note(judge.username,
                  is_closed ? fmt::format("closed question {} without an answer", question_id)
                            : fmt::format("reopened question {}", question_id),
                  question_subject(question_id));
    });
}

Serial announce(Service& service, const Actor& judge, const std::string& team_id,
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
        if (team_id.empty())
            require_confirmation(edit, judge,
                                 {"Send this message to everyone?", "Send it", {std::string(trim(text))}});
    });
    return id;
}

std::string own_words_of(const ContestState& state, const Clarification& message) {
    const Clarification* question = state.clarifications.get(message.reply_to_id);
    const bool quotes = question != nullptr && !message.is_question() && message.to_team_id.empty();
    return message.text.substr(quotes ? quotation_of(*question).size() : 0);
}

}  // namespace grader

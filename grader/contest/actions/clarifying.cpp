#include "contest/actions/clarifying.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::contest {
namespace {

Id post_message(Transaction& transaction, Clarification message) {
    message.id = transaction.state.clarifications.next_id();
    message.time = transaction.now;
    message.contest_time = transaction.state.schedule.contest_time(transaction.now);
    transaction.put.emplace_back(message);
    return message.id;
}

std::string question_subject(Id id) {
    return fmt::format("question/{}", id);
}

Clarification mark_question(Transaction& transaction, const Actor& judge, Id id, bool is_closed) {
    Clarification question = existing(transaction.state.clarifications, id, "question");
    if (!question.is_question()) throw NotFound("There is no such question.");
    refuse_if_stale(transaction, judge, question_subject(id));
    question.is_answered = is_closed;
    transaction.put.emplace_back(question);
    return question;
}

std::string quotation_of(const Clarification& question) {
    return "> " + replace_all(question.text, "\n", "\n> ") + "\n\n";
}

const Clarification& answer_to_follow_up(const Transaction& transaction, const Viewer& team, Id id) {
    const Clarification* message = transaction.state.clarifications.get(id);
    if (message == nullptr || message->is_question() ||
        !may_see(team, *message, transaction.state, transaction.now))
        throw NotFound("There is no such answer.");
    return *message;
}

}  // namespace

Id ask(Repository& repository, const Viewer& team, const std::string& problem_id, std::string_view text,
       Id reply_to_id) {
    if (!problem_id.empty()) visible_problem(repository.read(), team, problem_id);
    Id id = 0;
    repository.change([&](Transaction& transaction) {
        if (transaction.state.schedule.finalised)
            throw RuleViolation("The results are final, and the jury takes no more questions.");
        const auto open = std::ranges::count_if(transaction.state.clarifications, [&](const auto& entry) {
            return entry.second.from_team_id == team.team_id && !entry.second.is_answered;
        });
        if (open >= max_open_questions)
            throw TooOften(fmt::format("{} of your questions are open. Wait for an answer.", open));
        id = post_message(
            transaction,
            {.from_team_id = team.team_id,
             .reply_to_id = reply_to_id,
             .problem_id = reply_to_id != 0 ? answer_to_follow_up(transaction, team, reply_to_id).problem_id
                                            : problem_id,
             .text = checked_text(text, "The question")});
    });
    return id;
}

Id answer(Repository& repository, const Actor& judge, Id question_id, std::string_view text,
          bool to_everyone) {
    Id id = 0;
    repository.change([&](Transaction& transaction) {
        const Clarification question = mark_question(transaction, judge, question_id, true);
        const std::string words = checked_text(text, "The answer");
        id = post_message(transaction, {.to_team_id = to_everyone ? "" : question.from_team_id,
                                        .reply_to_id = question_id,
                                        .problem_id = question.problem_id,
                                        .text = (to_everyone ? quotation_of(question) : "") + words});
        transaction.note(judge.username,
                         fmt::format("answered question {}{} with {}", question_id,
                                     to_everyone ? " for everyone" : "", in_quotes(words)),
                         question_subject(question_id));
    });
    return id;
}

void set_question_closed(Repository& repository, const Actor& judge, Id question_id, bool is_closed) {
    repository.change([&](Transaction& transaction) {
        if (!is_closed) refuse_if_finalised(transaction.state);
        mark_question(transaction, judge, question_id, is_closed);
        if (transaction.state.clarifications.at(question_id).is_answered == is_closed)
            throw Conflict(
                fmt::format("Question {} is {} already.", question_id, is_closed ? "closed" : "open"));
        transaction.note(judge.username,
                         is_closed ? fmt::format("closed question {} without an answer", question_id)
                                   : fmt::format("reopened question {}", question_id),
                         question_subject(question_id));
    });
}

Id announce(Repository& repository, const Actor& judge, const std::string& team_id,
            const std::string& problem_id, std::string_view text) {
    Id id = 0;
    repository.change([&](Transaction& transaction) {
        if (!problem_id.empty()) existing(transaction.state.problems, problem_id, "problem");
        const std::string reader =
            team_id.empty() ? "everyone" : existing(transaction.state.teams, team_id, "team").name;
        id = post_message(
            transaction,
            {.to_team_id = team_id, .problem_id = problem_id, .text = checked_text(text, "The message")});
        transaction.note(judge.username, fmt::format("sent message {} to {}", id, reader));
        if (team_id.empty())
            require_confirmation(transaction, judge,
                                 {"Send this message to everyone?", "Send it", {std::string(trim(text))}});
    });
    return id;
}

std::string own_words_of(const ContestState& state, const Clarification& message) {
    const Clarification* question = state.clarifications.get(message.reply_to_id);
    const bool quotes = question != nullptr && !message.is_question() && message.to_team_id.empty();
    return message.text.substr(quotes ? quotation_of(*question).size() : 0);
}

}  // namespace grader::contest

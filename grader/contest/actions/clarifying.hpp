#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

inline constexpr int max_open_questions = 10;

/// Sends a team's question. `problem_id` is empty for a general question. A follow-up to the answer
/// `reply_to_id` takes that answer's problem.
Id ask(Repository& repository, const Viewer& team, const std::string& problem_id, std::string_view text,
       Id reply_to_id = 0);

/// Answers a question, which may have been answered before. An answer to everyone quotes the question, but
/// does not name the team that asked.
Id answer(Repository& repository, const Actor& judge, Id question_id, std::string_view text,
          bool to_everyone);
/// Closes a question that needs no answer, or reopens a closed question.
void set_question_closed(Repository& repository, const Actor& judge, Id question_id, bool is_closed);

/// Sends a message to one team, or to everyone if `team_id` is empty.
Id announce(Repository& repository, const Actor& judge, const std::string& team_id,
            const std::string& problem_id, std::string_view text);

/// Returns the message's text without the quotation that starts an answer to everyone.
std::string own_words_of(const ContestState& state, const Clarification& message);

}  // namespace grader::contest

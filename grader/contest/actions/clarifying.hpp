#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

inline constexpr int max_open_questions = 10;

/// `problem_id` is empty for a general one. A question that follows up on an answer, `reply_to_id`, is about
/// that answer's problem.
Id ask(Repository& repository, const Viewer& team, const std::string& problem_id, std::string_view text,
       Id reply_to_id = 0);

/// An answer to everyone quotes the question, and does not say who asked. A question can be answered again.
Id answer(Repository& repository, const Actor& judge, Id question_id, std::string_view text,
          bool to_everyone);
/// Closes a question that needs no answer, or opens a closed one again.
void set_question_closed(Repository& repository, const Actor& judge, Id question_id, bool is_closed);

/// `team_id` is empty for everyone.
Id announce(Repository& repository, const Actor& judge, const std::string& team_id,
            const std::string& problem_id, std::string_view text);

/// The message's text without the quotation that an answer to everyone begins with.
std::string own_words_of(const ContestState& state, const Clarification& message);

}  // namespace grader::contest

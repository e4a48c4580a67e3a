// This file queues a course's attempts, and stores their judgements. The database records what is still to be
// judged, and the queue holds only the order.
#pragma once

#include <vector>

#include "site/courses/course_service.hpp"

namespace grader::site {

void enqueue_attempts(CourseService& service, const std::vector<Id>& attempts);
/// Queues the attempts that a stop left waiting, and those that got a judge error. Call this once, after the
/// course's files have first been read.
void enqueue_unfinished_attempts(CourseService& service);

/// Returns the students who are among the hand-in's authors.
std::vector<std::size_t> authors_of(const CourseView& view, Id hand_in);

}  // namespace grader::site

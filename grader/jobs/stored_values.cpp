// These names are stored. Renaming one needs a migration.
#include "base/stored_form_templates.hpp"
#include "jobs/problem_store.hpp"
#include "jobs/stored_verdict.hpp"

namespace grader {

BOOST_DESCRIBE_STRUCT(TextSpan, (), (start, length))
BOOST_DESCRIBE_STRUCT(File, (), (name, executable, content))

namespace runner {
BOOST_DESCRIBE_STRUCT(Submission, (), (name, files, language, entry_point, own_file))
BOOST_DESCRIBE_STRUCT(ToolLimits, (), (time, memory, output))
}  // namespace runner

namespace problem {
BOOST_DESCRIBE_ENUM(Aggregation, pass_fail, sum, min, legacy)
BOOST_DESCRIBE_ENUM(Protocol, icpc, testlib)
BOOST_DESCRIBE_STRUCT(Excerpt, (), (title, text, mark))
BOOST_DESCRIBE_STRUCT(TestResult, (),
                      (index, name, verdict, cpu, wall, memory, cached, measurements, message, excerpts,
                       score, transcript, was_idle, judge_message, was_disturbed, output))
BOOST_DESCRIBE_STRUCT(GroupResult, (), (name, verdict, score))
BOOST_DESCRIBE_STRUCT(Fault, (), (test, kind, file, line, source_line, details))
BOOST_DESCRIBE_STRUCT(Judgement, (),
                      (verdict, language, language_missing, message, score, tests, groups, fault,
                       was_disturbed))
BOOST_DESCRIBE_STRUCT(Limits, (), (time, memory, output, code, compilation, validation))
BOOST_DESCRIBE_STRUCT(TestCase, (),
                      (name, group, input, answer, arguments, output_validator_arguments,
                       input_validator_arguments, files, max_score, full_marks, is_static, is_sample))
BOOST_DESCRIBE_STRUCT(LegacyGrading, (),
                      (breaks_on_reject, is_custom, flags, accept_score, reject_score, min_score))
BOOST_DESCRIBE_STRUCT(TestGroup, (), (name, parent, aggregation, max_score, required, legacy))
BOOST_DESCRIBE_STRUCT(Problem, (),
                      (name, limits, is_scored, allows_file_writing, tests, groups, protocol, checkers,
                       interactor, static_validator, custom_grader, most_passes, takes_answers, input_file,
                       output_file, languages, included))
}  // namespace problem

namespace jobs {
BOOST_DESCRIBE_STRUCT(Attachment, (), (name, digest, size))
BOOST_DESCRIBE_STRUCT(StoredStatement, (), (markup, has_formulas, has_pdf))
BOOST_DESCRIBE_STRUCT(StoredProblem, (), (version, problem, title, statement, attachments, samples))
}  // namespace jobs

GRADER_STORED(problem::Judgement)
GRADER_STORED(runner::Submission)
GRADER_STORED(jobs::StoredProblem)

}  // namespace grader

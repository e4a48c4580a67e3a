// This file lists the keys under which problems, submissions and judgements are stored and sent to workers.
// Changing a key needs a migration.
#include "jobs/problem_store.hpp"
#include "jobs/stored_verdict.hpp"

// A file is stored as its path, which the problem store has replaced by the digest of the content.
namespace boost::json {

template <class File>
concept StoredAsPath =
    std::same_as<File, std::filesystem::path> || std::same_as<File, grader::problem::DataFile>;

template <StoredAsPath File>
void tag_invoke(value_from_tag /*tag*/, value& form, const File& file) {
    form = grader::problem::DataFile(file).path().native();
}

template <StoredAsPath File>
File tag_invoke(value_to_tag<File> /*tag*/, const value& form) {
    return File(std::string(form.as_string()));
}

}  // namespace boost::json

namespace grader {

STORED_KEYS(TextSpan, Key("start", &T::start), Key("length", &T::length))
STORED_KEYS(File, Key("name", &T::name), Key("executable", &T::executable), Key("content", &T::content))
STORED_KEYS(runner::Submission, Key("name", &T::name), Key("files", &T::files), Key("language", &T::language),
            Key("entry_point", &T::entry_point), Key("own_file", &T::own_file), Key("macros", &T::macros),
            Key("may_be_older", &T::may_be_older))
STORED_KEYS(runner::Channels, Key("processes", &T::processes), Key("passes_paths", &T::passes_paths),
            Key("adds_times", &T::adds_times))
STORED_KEYS(runner::ToolLimits, Key("time", &T::time), Key("memory", &T::memory), Key("output", &T::output))
STORED_NAMES(problem::Aggregation, {T::pass_fail, "pass_fail"}, {T::sum, "sum"}, {T::min, "min"},
             {T::legacy, "legacy"}, {T::product, "product"}, {T::max, "max"})
STORED_NAMES(problem::Protocol, {T::icpc, "icpc"}, {T::testlib, "testlib"}, {T::cms, "cms"},
             {T::hydro, "hydro"}, {T::hustoj, "hustoj"}, {T::lemon, "lemon"}, {T::qduoj, "qduoj"},
             {T::syzoj, "syzoj"})
STORED_NAMES(problem::Show, {T::nothing, "nothing"}, {T::verdict, "verdict"}, {T::line, "line"},
             {T::everything, "everything"}, {T::after_due_date, "after_due_date"},
             {T::after_published, "after_published"})
STORED_KEYS(problem::Excerpt, Key("title", &T::title), Key("text", &T::text), Key("mark", &T::mark))
STORED_KEYS(problem::Fault, Key("test", &T::test), Key("kind", &T::kind), Key("file", &T::file),
            Key("line", &T::line), Key("source_line", &T::source_line), Key("details", &T::details))
STORED_KEYS(problem::TestResult, Key("index", &T::index), Key("name", &T::name), Key("verdict", &T::verdict),
            Key("cpu", &T::cpu), Key("wall", &T::wall), Key("memory", &T::memory), Key("cached", &T::cached),
            Key("measurements", &T::measurements), Key("message", &T::message), Key("excerpts", &T::excerpts),
            Key("score", &T::score), Key("transcript", &T::transcript), Key("was_idle", &T::was_idle),
            Key("judge_message", &T::judge_message), Key("was_disturbed", &T::was_disturbed),
            Key("output", &T::output), Key("was_under_load", &T::was_under_load), Key("fault", &T::fault))
STORED_KEYS(problem::GroupResult, Key("name", &T::name), Key("verdict", &T::verdict), Key("score", &T::score))
STORED_KEYS(problem::Judgement, Key("verdict", &T::verdict), Key("language", &T::language),
            Key("language_missing", &T::language_missing), Key("message", &T::message),
            Key("score", &T::score), Key("tests", &T::tests), Key("groups", &T::groups),
            Key("fault", &T::fault), Key("was_disturbed", &T::was_disturbed))
STORED_KEYS(problem::Limits, Key("time", &T::time), Key("memory", &T::memory), Key("output", &T::output),
            Key("code", &T::code), Key("compilation", &T::compilation), Key("validation", &T::validation))
STORED_KEYS(problem::TestCase, Key("name", &T::name), Key("group", &T::group), Key("input", &T::input),
            Key("answer", &T::answer), Key("arguments", &T::arguments),
            Key("output_validator_arguments", &T::output_validator_arguments),
            Key("input_validator_arguments", &T::input_validator_arguments), Key("files", &T::files),
            Key("max_score", &T::max_score), Key("full_marks", &T::full_marks),
            Key("is_static", &T::is_static), Key("is_sample", &T::is_sample), Key("show", &T::show),
            Key("shared_key", &T::shared_key), Key("time_limit", &T::time_limit),
            Key("memory_limit", &T::memory_limit))
STORED_KEYS(problem::LegacyGrading, Key("breaks_on_reject", &T::breaks_on_reject),
            Key("is_custom", &T::is_custom), Key("flags", &T::flags), Key("accept_score", &T::accept_score),
            Key("reject_score", &T::reject_score), Key("min_score", &T::min_score))
STORED_KEYS(problem::TestGroup, Key("name", &T::name), Key("parent", &T::parent),
            Key("aggregation", &T::aggregation), Key("max_score", &T::max_score),
            Key("required", &T::required), Key("legacy", &T::legacy), Key("threshold", &T::threshold),
            Key("passes_only_in_full", &T::passes_only_in_full))
STORED_NAMES(problem::MatcherKind, {T::text, "text"}, {T::exact, "exact"}, {T::contains, "contains"},
             {T::lacks, "lacks"}, {T::lines, "lines"}, {T::regex, "regex"}, {T::last_number, "last_number"})
STORED_KEYS(problem::Matcher, Key("kind", &T::kind), Key("texts", &T::texts))
STORED_KEYS(problem::OutputCheck, Key("subject", &T::subject), Key("is_file", &T::is_file),
            Key("matcher", &T::matcher))
STORED_KEYS(problem::CommandCase, Key("run", &T::run), Key("input", &T::input),
            Key("min_status", &T::min_status), Key("max_status", &T::max_status), Key("checks", &T::checks),
            Key("files", &T::files), Key("forbids_leaks", &T::forbids_leaks))
STORED_KEYS(problem::ExerciseTest, Key("time_limit", &T::time_limit), Key("id", &T::id),
            Key("file", &T::file), Key("first_line", &T::first_line), Key("last_line", &T::last_line),
            Key("command", &T::command))
STORED_KEYS(problem::Exercise, Key("framework", &T::framework), Key("language", &T::language),
            Key("wanted", &T::wanted), Key("given", &T::given), Key("test_sources", &T::test_sources),
            Key("build", &T::build), Key("flags", &T::flags), Key("requirements", &T::requirements),
            Key("secret", &T::secret), Key("solution_names", &T::solution_names), Key("tests", &T::tests))
STORED_KEYS(problem::Problem, Key("name", &T::name), Key("limits", &T::limits),
            Key("is_scored", &T::is_scored), Key("allows_file_writing", &T::allows_file_writing),
            Key("tests", &T::tests), Key("groups", &T::groups), Key("protocol", &T::protocol),
            Key("checkers", &T::checkers), Key("interactor", &T::interactor),
            Key("static_validator", &T::static_validator), Key("custom_grader", &T::custom_grader),
            Key("most_passes", &T::max_passes), Key("checkers_see_submission", &T::checkers_see_submission),
            Key("task_type", &T::task_type), Key("input_file", &T::input_file),
            Key("output_file", &T::output_file), Key("languages", &T::languages),
            Key("included", &T::included), Key("exercise", &T::exercise), Key("channels", &T::channels),
            Key("macros", &T::macros), Key("module_name", &T::module_name),
            Key("has_whole_scores", &T::has_whole_scores),
            Key("allows_older_standard", &T::allows_older_standard))
STORED_KEYS(jobs::Attachment, Key("name", &T::name), Key("digest", &T::digest), Key("size", &T::size))
STORED_KEYS(jobs::StoredStatement, Key("markup", &T::markup), Key("has_formulas", &T::has_formulas),
            Key("has_pdf", &T::has_pdf), Key("language", &T::language))
STORED_KEYS(jobs::StoredProblem, Key("version", &T::version), Key("problem", &T::problem),
            Key("title", &T::title), Key("statement", &T::statement), Key("attachments", &T::attachments),
            Key("samples", &T::samples), Key("translations", &T::translations),
            Key("editorial", &T::editorial))

GRADER_STORED(problem::Judgement)
GRADER_STORED(runner::Submission)
GRADER_STORED(jobs::StoredProblem)

}  // namespace grader

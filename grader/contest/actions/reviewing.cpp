#include "contest/actions/reviewing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/secrets.hpp"
#include "contest/actions/packages.hpp"
#include "judge/checker.hpp"
#include "judge/reports/summary.hpp"
#include "judge/retrying.hpp"

namespace grader::contest {
namespace {

constexpr std::size_t max_retried_submissions = 3;
constexpr std::size_t max_listed_findings = 20;

/// Finds the problem in problems.yaml, because the limits there apply to an uploaded package too.
ListedProblem listing_for(const FolderSource& contest_folder, const PackageOffer& offer) {
    Diagnostics ignored;
    const std::vector<ListedProblem> all = contest_folder.read(ignored).problems;
    const auto found =
        std::ranges::find(all, offer.problem.id, [](const ListedProblem& one) { return one.problem.id; });
    if (found != all.end()) return *found;
    if (!offer.upload)
        throw RuleViolation("problems.yaml does not list the id " + in_quotes(offer.problem.id) +
                            ". List it there, or upload a zip.");
    return {offer.problem};
}

/// Returns the contest's existing problem. For a new problem, returns the folder's entry with whatever the
/// admin typed.
ContestProblem problem_to_review(const ReadView& read_view, const ContestProblem& offered,
                                 ContestProblem listed) {
    if (const ContestProblem* current = read_view->problems.get(offered.id)) return *current;
    for (const auto field : {&ContestProblem::label, &ContestProblem::name, &ContestProblem::color}) {
        if (!(offered.*field).empty()) listed.*field = offered.*field;
    }
    return listed;
}

/// Returns the input and answer paths of all tests. The problem store names files by their content, so equal
/// paths mean equal tests.
std::set<std::pair<fs::path, fs::path>> test_files_of(const problem::Problem& problem) {
    std::set<std::pair<fs::path, fs::path>> tests;
    for (const problem::TestCase& test : problem.tests) tests.emplace(test.input.path(), test.answer.path());
    return tests;
}

std::size_t count_shared_tests(const problem::Problem& left, const problem::Problem& right) {
    const auto others = test_files_of(right);
    return static_cast<std::size_t>(std::ranges::count_if(left.tests, [&](const problem::TestCase& test) {
        return others.contains({test.input.path(), test.answer.path()});
    }));
}

std::string version_of(const Digest& digest) {
    return "version " + digest.hex().substr(0, 6);
}

std::string checking_of(const problem::Problem& problem) {
    if (problem.own_programs().empty()) return "compares with the answer";
    Digest digest;
    for (const runner::Submission* program : problem.own_programs())
        digest = Digest::of_parts(digest, pack(program->files));
    return (problem.interactor ? "an interactor, " : "a checker, ") + version_of(digest);
}

std::vector<PackageReview::Aspect> aspects_of(const jobs::StoredProblem& stored) {
    const problem::Problem& problem = stored.problem;
    const std::optional<Rational> max_score = max_score_of(problem);
    std::set<std::string> flags;
    for (const problem::TestCase& test : problem.tests)
        flags.insert(join(test.output_validator_arguments, " "));
    flags.erase("");
    return {
        {"Title", "", stored.title},
        {"Statement", "",
         stored.statement.markup.empty() ? "none" : version_of(Digest::of(stored.statement.markup))},
        {"Tests", "", count_of(problem.tests.size(), "test")},
        {"Time limit", "", format_time_limit(problem.limits.time)},
        {"Memory limit", "", format_size(problem.limits.memory)},
        {"Checking", "",
         checking_of(problem) +
             (flags.empty() ? "" : ", with " + abridged(join(Words(flags.begin(), flags.end()), "; "), 100))},
        {"Scoring", "",
         !problem.is_scored ? "pass or fail"
         : max_score        ? "up to " + max_score->to_string() + " points"
                            : "unbounded points"}};
}

void compare_with_present(PackageReview& review, const jobs::StoredProblem& offered,
                          const jobs::StoredProblem& present) {
    const std::vector<PackageReview::Aspect> before = aspects_of(present);
    for (std::size_t index = 0; index < before.size(); ++index)
        review.aspects[index].before = before[index].after;
    const std::size_t shared = count_shared_tests(offered.problem, present.problem);
    if (shared < std::max(offered.problem.tests.size(), present.problem.tests.size())) {
        std::ranges::find(review.aspects, "Tests", &PackageReview::Aspect::name)->after +=
            fmt::format(", of which {} new or changed", offered.problem.tests.size() - shared);
    }
    if (shared == 0) review.doubts.emplace_back("It shares no test with the present package.");
    if (offered.title != present.title)
        review.doubts.push_back(
            fmt::format("Its title is {}, and not {}.", in_quotes(offered.title), in_quotes(present.title)));
}

void look_for_other_problems(const ReadView& read_view, jobs::ProblemStore& problem_store,
                             PackageReview& review, const problem::Problem& offered) {
    const ContestProblem* own = read_view->problems.get(review.problem.id);
    const std::size_t shared_with_own =
        own != nullptr ? count_shared_tests(offered, problem_store.get(own->package).problem) : 0;
    for (const auto& [id, other] : read_view->problems) {
        const std::size_t shared = count_shared_tests(offered, problem_store.get(other.package).problem);
        if (shared > shared_with_own && 2 * shared > offered.tests.size())
            review.doubts.push_back(fmt::format("It has the tests of problem {}.", other.label));
    }
}

/// Runs the checker on the jury's own answer. A checker that crashes there will most likely crash on every
/// output.
void try_checker(const judge::JudgeContext& context, PackageReview& review, const problem::Problem& problem,
                 const std::stop_token& stop) {
    const auto test = std::ranges::find(problem.tests, false, &problem::TestCase::is_static);
    if (problem.checkers.empty() || problem.interactor || test == problem.tests.end()) return;
    try {
        judge::Checker(problem, context.executor, context.languages, stop)
            .check(*test, {test->input.read(), test->answer.read(), test->answer.read()}, stop);
    } catch (const std::runtime_error& fault) {
        review.doubts.push_back(
            fmt::format("On the answer of {}, {}", test->name, first_lines(fault.what(), 5)));
    }
}

void retry_accepted_submissions(Service& service, PackageReview& review, const problem::Problem& problem,
                                const std::stop_token& stop) {
    std::vector<ContestSubmission> accepted;
    {
        const ReadView read_view = service.repository.read();
        for (const auto& [id, submission] : std::views::reverse(read_view->submissions)) {
            const Judging& judging = read_view->judging_of(submission);
            if (accepted.size() < max_retried_submissions && submission.problem_id == review.problem.id &&
                judging.has_result() && checked_value(judging.outcome).passed_all &&
                judging.override_reason.empty())
                accepted.push_back(submission);
        }
    }
    for (const ContestSubmission& one : accepted) {
        const runner::Submission submission{"submission", service.store.files_of(one.id), one.language,
                                            one.entry_point};
        const problem::Judgement judgement =
            judge::judge_with_retries(problem, submission, {}, service.judge_context, stop);
        if (judgement.language_missing) continue;
        (judgement.verdict == problem::Verdict::AC ? review.proofs : review.doubts)
            .push_back(fmt::format("Submission {} is accepted now, and would get: {}.", one.id,
                                   problem::in_words(judgement.verdict)));
    }
}

void add_verification(PackageReview& review, const judge::ProblemReport& report,
                      const std::function<std::string(const Diagnostic&)>& shown) {
    const std::string summary =
        fmt::format("The verification says {}: {}.", judge::outcome_of_verification(report).word,
                    judge::tally_of(report));
    (!judge::is_sound(report)   ? review.doubts
     : judge::is_proved(report) ? review.proofs
                                : review.warnings)
        .push_back(summary);
    for (const judge::SubmissionReport& example : report.submissions) {
        if (judge::was_misjudged(example))
            throw RuleViolation(fmt::format("The package cannot be used, because {} gets a judge error: {}",
                                            example.name, first_lines(example.judgement.message, 10)));
        if (example.as_expected == false) review.doubts.push_back(example.name + ": " + example.surprise);
    }
    for (const Diagnostic& finding : report.findings.all()) {
        Words& list = finding.severity == Severity::error ? review.doubts : review.warnings;
        if (list.size() < max_listed_findings) list.push_back(shown(finding));
    }
}

void verify_offer(Service& service, PackageReview& review, const PackageOffer& offer,
                  const std::stop_token& stop) {
    const TemporaryFolder received(service.state_folder);
    const fs::path upload_path = received.path() / (offer.problem.id + ".zip");
    const auto shown = [&](const Diagnostic& finding) {
        return replace_all(to_string(finding), upload_path.native(), review.source);
    };
    try {
        ListedProblem listed = listing_for(service.folder, offer);
        listed.problem = problem_to_review(service.repository.read(), offer.problem, listed.problem);
        review.replaced_package = listed.problem.package;
        if (offer.upload) {
            listed.package = upload_path;
            write_file_atomically(upload_path, offer.upload->content, 0600);
        }
        judge::Observer quiet;
        judge::ProblemReport report{listed.package};
        const PreparedProblem prepared = checked_value(prepare_problem(
            service.problem_store, service.judge_context, listed, "", quiet, report.findings, stop, &report));
        review.problem = prepared.problem;
        if (!offer.upload) review.fingerprint = prepared.fingerprint;
        add_verification(review, report, shown);
    } catch (const InputError& error) {
        std::string faults;
        for (const Diagnostic& fault : error.diagnostics()) {
            if (fault.severity == Severity::error) faults += "\n" + shown(fault);
        }
        throw RuleViolation("The package cannot be used, and nothing has changed." +
                            first_lines(faults, max_listed_findings));
    }
    if (review.problem.package == review.replaced_package)
        throw RuleViolation("That is the package which the problem has already.");
}

void compare_with_contest(Service& service, PackageReview& review, const std::stop_token& stop) {
    const jobs::StoredProblem& offered = service.problem_store.get(review.problem.package);
    review.aspects = aspects_of(offered);
    look_for_other_problems(service.repository.read(), service.problem_store, review, offered.problem);
    if (!review.replaced_package.empty())
        compare_with_present(review, offered, service.problem_store.get(review.replaced_package));
    try_checker(service.judge_context, review, offered.problem, stop);
    retry_accepted_submissions(service, review, offered.problem, stop);
}

}  // namespace

std::string review_package(Service& service, const Viewer& admin, const PackageOffer& offer,
                           const std::stop_token& stop) {
    PackageReview review{
        .id = new_token().substr(0, 16),
        .problem = problem_to_review(service.repository.read(), offer.problem, offer.problem),
        .source = offer.upload ? printable_line(offer.upload->name) : "the contest's folder",
        .is_running = true};
    review.replaced_package = review.problem.package;
    service.repository.change([&](Transaction& transaction) {
        transaction.note(admin.username, fmt::format("offered a package for {}, from {}",
                                                     review.problem.label, review.source));
    });
    service.package_reviews.put(review);
    // The admin may have left the page by the time the review ends, so a failure is kept in the review like
    // any other outcome.
    try {
        verify_offer(service, review, offer, stop);
        compare_with_contest(service, review, stop);
    } catch (const std::runtime_error& fault) {
        review.refusal = fault.what();
    }
    review.is_running = false;
    service.package_reviews.put(review);
    return review.id;
}

}  // namespace grader::contest

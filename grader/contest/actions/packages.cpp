#include "contest/actions/packages.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/authoring.hpp"
#include "authoring/exercise.hpp"
#include "authoring/time_limit.hpp"
#include "base/display.hpp"
#include "base/zip_writer.hpp"
#include "contest/rules/outcome.hpp"
#include "judge/checker.hpp"
#include "judge/fingerprint.hpp"
#include "problem/statement/statement.hpp"

namespace grader::contest {
namespace {

problem::Package open_listed(runner::Host& host, const ListedProblem& listed, Diagnostics& diagnostics) {
    problem::Package package = problem::load_package(listed.package, diagnostics);
    problem::Limits& limits = package.problem.limits;
    if (listed.time_limit) package.problem.set_time_limit(*listed.time_limit);
    if (listed.memory_limit) package.problem.set_memory_limit(*listed.memory_limit);
    if (listed.output_limit) limits.output = listed.output_limit;
    if (listed.code_limit) limits.code = listed.code_limit;
    if (listed.time_limit) package.timing.is_given = true;
    host.hide(listed.package);
    for (const fs::path& path : package.private_paths()) host.hide(path);
    return package;
}

std::string fingerprint_of_listed(const ListedProblem& listed, const problem::Package& package) {
    Digest digest =
        Digest::of_parts(listed.time_limit, listed.memory_limit, listed.output_limit, listed.code_limit);
    for (const std::string& name : files_beneath(package.root, is_dangling))
        digest = Digest::of_parts(digest, name, Blob::read(package.root / name).digest());
    return digest.hex();
}

jobs::Attachment store_attachment(jobs::ProblemStore& problem_store, const std::string& name,
                                  std::string_view content) {
    return {valid_utf8(name), problem_store.put_file(content), content.size()};
}

std::vector<jobs::Attachment> store_attachments(jobs::ProblemStore& problem_store, const Files& files,
                                                const std::string& id,
                                                const std::vector<problem::Sample>& samples) {
    std::vector<jobs::Attachment> attachments;
    if (!samples.empty()) {
        ZipWriter zip;
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const problem::Sample& sample = samples[index];
            const std::string stem = fmt::format("{}/{}", id, index + 1);
            zip.add(stem + (sample.interaction ? ".interaction" : ".in"),
                    sample.interaction.value_or(sample.input), false);
            if (!sample.interaction) zip.add(stem + ".ans", sample.output, false);
        }
        attachments.push_back(store_attachment(problem_store, id + "-samples.zip", zip.finish().view()));
    }
    for (const File& file : files)
        attachments.push_back(
            store_attachment(problem_store, replace_all(file.name, "/", "-"), file.content));
    return attachments;
}

std::map<std::string, std::vector<problem::Excerpt>> sample_excerpts(
    const std::vector<problem::Sample>& samples) {
    constexpr Bytes shown_size = 2 * KiB;
    std::map<std::string, std::vector<problem::Excerpt>> excerpts;
    for (const problem::Sample& sample : samples) {
        if (sample.interaction) continue;
        excerpts[sample.name] = {{"input", abridged(sample.input, shown_size)},
                                 {"sample output", abridged(sample.output, shown_size)}};
    }
    return excerpts;
}

/// Builds the problem's checker or interactor now, because a failure to build would give every submission a
/// judge error.
void build_own_programs(const problem::Package& package, const problem::Problem& problem,
                        const judge::JudgeContext& context, Diagnostics& diagnostics,
                        const std::stop_token& stop) {
    try {
        const judge::Checker checker(problem, context.executor, context.languages, stop);
    } catch (const std::runtime_error& fault) {
        // A missing toolchain is only a warning, because remote workers may have a toolchain that this
        // machine lacks.
        const auto has_toolchain = [&](const runner::Submission* program) {
            return judge::fingerprint_of(*program, context, stop).has_value();
        };
        if (std::ranges::all_of(problem.own_programs(), has_toolchain))
            throw InputError(package.root, fault.what());
        diagnostics.warning(package.root, 0, fault.what());
    }
}

jobs::StoredStatement stored_statement(const std::optional<Html>& html, const std::string& language) {
    return html ? jobs::StoredStatement{html->markup, html->has_formulas, html->has_pdf, language}
                : jobs::StoredStatement();
}

ContestProblem store_problem(jobs::ProblemStore& problem_store, const judge::JudgeContext& context,
                             const ListedProblem& listed, const problem::Package& package,
                             judge::Observer& observer, Diagnostics& diagnostics,
                             const std::stop_token& stop) {
    require_rankable(package);
    authoring::TestData data = authoring::prepare_test_data(package, {}, context, observer, stop);
    data.findings.throw_if_errors();
    build_own_programs(package, data.problem, context, diagnostics, stop);
    if (!package.timing.is_given) {
        Diagnostics for_verify;
        authoring::derive_time_limit(
            data.problem, package.timing,
            authoring::read_labelled_submissions(package, context.languages, for_verify), {}, context,
            observer, stop);
    }
    ContestProblem problem = listed.problem;
    problem.max_score = max_score_of(data.problem);
    jobs::StoredProblem stored = stored_texts_of(package, data.problem, problem.id, problem_store,
                                                 context.executor, diagnostics, stop);
    stored.problem = std::move(data.problem);
    // A fault in the editorial is not reported, because only the archive shows it, long after the contest.
    Diagnostics unheard;
    if (const std::optional<problem::StatementSource> source = problem::find_editorial(package))
        stored.editorial = stored_statement(
            problem::render_source(package, *source, {}, context.executor, unheard, stop), source->language);
    problem.package = problem_store.put(std::move(stored));
    problem_store.sync();
    return problem;
}

}  // namespace

jobs::StoredProblem stored_texts_of(const problem::Package& package, const problem::Problem& problem,
                                    const std::string& id, jobs::ProblemStore& problem_store,
                                    runner::Executor& executor, Diagnostics& diagnostics,
                                    const std::stop_token& stop) {
    const std::vector<problem::Sample> samples = problem::samples_of(package, problem);
    jobs::StoredProblem stored{
        .title = valid_utf8(id),
        .attachments = store_attachments(problem_store, package.attachments(problem.tests), id, samples),
        .samples = sample_excerpts(samples)};
    const std::optional<Html> html = problem::render_statement(package, samples, executor, diagnostics, stop);
    if (!html) return stored;
    const std::vector<problem::StatementSource> sources = problem::find_statements(package);
    stored.title = valid_utf8(sources.front().title);
    stored.statement = stored_statement(html, sources.front().language);
    for (const problem::StatementSource& source : std::span(sources).subspan(1)) {
        // A statement without a language, such as a problem.pdf, is no translation.
        if (source.language.empty()) continue;
        if (const std::optional<Html> other =
                problem::render_source(package, source, samples, executor, diagnostics, stop))
            stored.translations.push_back(stored_statement(other, source.language));
    }
    return stored;
}

void require_rankable(const problem::Package& package) {
    if (package.minimises)
        throw InputError(package.path, "is won by the lowest score, which no scoreboard here can rank",
                         "leave it out");
}

std::optional<PreparedProblem> prepare_problem(jobs::ProblemStore& problem_store,
                                               const judge::JudgeContext& context,
                                               const ListedProblem& listed, const std::string& known,
                                               judge::Observer& observer, Diagnostics& diagnostics,
                                               const std::stop_token& stop,
                                               judge::ProblemReport* verification) {
    Diagnostics found;
    problem::Package package = open_listed(context.executor.host(), listed, found);
    try {
        const std::string fingerprint = fingerprint_of_listed(listed, package);
        if (fingerprint == known) return std::nullopt;
        authoring::prepare_exercise(package, context, stop);
        PreparedProblem prepared{
            store_problem(problem_store, context, listed, package, observer, found, stop), fingerprint};
        for (const Diagnostic& finding :
             problem::as_user_knows_them(found.all(), package.root, listed.package))
            diagnostics.add(finding);
        if (verification != nullptr) {
            verification->test_count = package.problem.tests.size();
            authoring::verify(package, {}, *verification, context, observer, stop);
        }
        return prepared;
    } catch (const InputError& error) {
        throw InputError(problem::as_user_knows_them(error.diagnostics(), package.root, listed.package));
    }
}

std::optional<Rational> max_score_of(const problem::Problem& problem) {
    return problem.is_scored ? problem::best_score_of(problem) : default_worth;
}

bool has_changed(runner::Host& host, const ListedProblem& listed, const std::string& fingerprint) {
    try {
        Diagnostics ignored;
        return fingerprint_of_listed(listed, open_listed(host, listed, ignored)) != fingerprint;
    } catch (const InputError&) {
        return true;
    }
}

}  // namespace grader::contest

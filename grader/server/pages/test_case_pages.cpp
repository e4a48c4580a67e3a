// This file shows one test of a judging or of a test solution, with its whole input, output and answer.
#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/judging.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/responses.hpp"

namespace grader::server::pages {
namespace {

constexpr Bytes max_size_on_page = 64 * KiB;
constexpr std::array<std::string_view, 3> test_file_names = {"input", "output", "answer"};

struct JudgedRun {
    /// A name such as "Submission 12". `link` is the path of its page.
    std::string name;
    std::string link;
    std::string package;
    Digest output_key;
    std::optional<problem::Judgement> judgement{};
};

JudgedRun run_in(const RequestContext& context) {
    if (context.request.path.at(1) == "solution") {
        const auto solution = context.service.test_solutions.get(context.id_argument());
        return {fmt::format("Test solution {}", solution->id), fmt::format("/jury/solution/{}", solution->id),
                solution->task.package, solution->run, solution->result};
    }
    JudgedRun run = [&]() -> JudgedRun {
        const contest::ReadView read_view = context.repository.read();
        const contest::Judging& judging =
            contest::existing(read_view->judgings, context.id_argument(), "judging");
        return {fmt::format("Submission {}", judging.submission_id),
                fmt::format("/jury/submission/{}?judging={}", judging.submission_id, judging.id),
                judging.package,
                contest::output_key(judging.original_id != 0 ? read_view->judgings.at(judging.original_id)
                                                             : judging)};
    }();
    run.judgement = context.service.store.judgement_of(context.id_argument());
    return run;
}

const problem::TestResult& result_in(const RequestContext& context, const JudgedRun& run) {
    const auto index = static_cast<std::size_t>(contest::parse_id(context.arguments.at(1)) - 1);
    if (run.judgement) {
        const auto found = std::ranges::find(run.judgement->tests, index, &problem::TestResult::index);
        if (found != run.judgement->tests.end()) return *found;
    }
    throw contest::NotFound("No such test was run.");
}

/// Returns a test's file. The input and the answer come from the package that judged the run, even if that
/// package has been replaced since.
std::optional<Blob> test_file(contest::Service& service, const JudgedRun& run,
                              const problem::TestResult& result, std::string_view name) {
    if (name == "output") return service.outputs.find(run.output_key, result.index);
    const problem::TestCase& test = service.problem_store.get(run.package).problem.tests.at(result.index);
    const problem::DataFile& file = name == "input" ? test.input : test.answer;
    return file.exists() ? std::optional(file.read()) : std::nullopt;
}

}  // namespace

HandlerResult test_case_page(RequestContext& context) {
    const JudgedRun run = run_in(context);
    const problem::TestResult& result = result_in(context, run);
    const bool is_interactive = context.service.problem_store.get(run.package).problem.interactor.has_value();
    json::array files;
    for (const std::string_view name : test_file_names) {
        if (!context.needs_kept_parts() || (name == "output" && is_interactive)) continue;
        json::object values = {{"name", name}, {"is_output", name == "output"}};
        if (const std::optional<Blob> content = test_file(context.service, run, result, name)) {
            values["link"] = fmt::format("/{}/{}", join(context.request.path, "/"), name);
            values["size"] = format_size(content->size());
            values["text"] = printable(abridged(content->view(), max_size_on_page));
            values["is_cut"] = content->size() > max_size_on_page;
        }
        files.push_back(std::move(values));
    }
    const bool was_stopped = result.verdict != problem::Verdict::WA && result.verdict != problem::Verdict::JE;
    return View{.name = "test_case",
                .title = "Test " + result.name,
                .values = {{"run", run.name},
                           {"run_link", run.link},
                           {"code", to_string(result.verdict)},
                           {"words", problem::in_words(result.verdict)},
                           {"message",
                            printable(result.judge_message.empty() ? result.message : result.judge_message)},
                           {"transcript", printable(result.transcript)},
                           {"was_stopped", was_stopped},
                           {"files", std::move(files)}}};
}

HandlerResult test_case_file(RequestContext& context) {
    const JudgedRun run = run_in(context);
    const problem::TestResult& result = result_in(context, run);
    const std::string& name = context.arguments.at(2);
    const std::optional<Blob> content = std::ranges::count(test_file_names, name) > 0
                                            ? test_file(context.service, run, result, name)
                                            : std::nullopt;
    if (!content) throw contest::NotFound("That file is not kept.");
    http::Chunk bytes = http::chunk_of(std::string(content->view()));
    if (context.query("download").empty()) return plain_text(std::move(bytes));
    const char* ending = name == "input" ? ".in" : name == "answer" ? ".ans" : ".out";
    return download_of(replace_all(result.name, "/", "-") + ending, std::move(bytes));
}

}  // namespace grader::server::pages

#include "cli/counterexample_report.hpp"

#include <fmt/core.h>

#include "authoring/stress/input_text.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

problem::Excerpt start_of_text(const std::string& title, const Blob& text) {
    constexpr std::size_t shown_lines = 30;
    const std::size_t lines = split_lines(text.view()).size();
    return {title,
            first_lines(text.view(), shown_lines) +
                (lines > shown_lines ? "\n... and " + count_of(lines - shown_lines, "more line") : "")};
}

}  // namespace

std::string render_counterexample(const authoring::Counterexample& found, const Style& style) {
    const std::size_t tokens = authoring::count_tokens(found.trial.input.view());
    problem::TestResult shown = found.result;
    shown.name.clear();
    std::erase_if(shown.excerpts, [](const problem::Excerpt& excerpt) {
        return contains(excerpt.title, "input") || excerpt.title.ends_with(" line");
    });
    std::vector<problem::Excerpt> texts = {start_of_text("input", found.trial.input)};
    if (shown.transcript.empty())
        texts.insert(texts.end(),
                     {start_of_text("expected", found.trial.answer), start_of_text("output", found.output)});
    shown.excerpts.insert(shown.excerpts.begin(), texts.begin(), texts.end());
    std::string origin = found.trial.origin;
    if (tokens < found.tokens_found)
        origin += fmt::format(", shrunk from {} to {}", found.tokens_found, count_of(tokens, "token"));
    if (!found.is_fully_shrunk) origin += "; with more time it may shrink further";
    shown.excerpts.push_back({"from", origin});
    return judge::render_failure(shown, style);
}

json::value json_of(const authoring::Counterexample& found, const fs::path& saved) {
    return json::object{{"verdict", to_string(found.result.verdict)},
                        {"message", json_text(found.result.message)},
                        {"input", json_text(found.trial.input.view())},
                        {"answer", json_text(found.trial.answer.view())},
                        {"output", json_text(found.output.view())},
                        {"transcript", json_text(found.result.transcript)},
                        {"origin", json_text(found.trial.origin)},
                        {"tokens_found", found.tokens_found},
                        {"tokens", authoring::count_tokens(found.trial.input.view())},
                        {"fully_shrunk", found.is_fully_shrunk},
                        {"saved", saved.empty() ? json::value() : json_text(saved.native())}};
}

}  // namespace grader::cli

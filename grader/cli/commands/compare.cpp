#include <fmt/core.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "judge/reports/report_json.hpp"
#include "problem/compare/prompts.hpp"

namespace grader::cli {
namespace {

struct CompareCommandOptions : OutputOptions {
    std::string answer;
    std::string output;
    std::vector<std::string> flags;
};

Blob read_compared_file(const std::string& path) {
    try {
        return path == "-" ? Blob::read(STDIN_FILENO) : Blob::refer_to(path);
    } catch (const std::system_error& error) {
        throw InputError(path, "cannot be read: " + error.code().message());
    }
}

Status compare_command(const CompareCommandOptions& options) {
    const problem::CompareOptions flags = problem::CompareOptions::parse(options.flags);
    Blob answer = read_compared_file(options.answer);
    const Blob output = read_compared_file(options.output);
    std::vector<Diagnostic> warnings;
    // An answer in UTF-16 or with a byte-order mark is decoded, unless the output has the very same bytes.
    std::string buffer;
    if (const Encoding encoding = sniff_encoding(answer.piece(0, encoding_sniff_size, buffer));
        encoding != Encoding::plain && answer.view() != output.view()) {
        warnings.push_back(encoding_warning(options.answer, encoding));
        answer = Blob(decode_unicode(answer.view()));
    }
    print_diagnostics(warnings);

    const std::optional<problem::Difference> difference =
        flags.ignores_prompts ? problem::check_output({}, answer, output, flags)
                              : problem::compare(answer, output, flags);
    const problem::Verdict verdict = difference ? problem::Verdict::WA : problem::Verdict::AC;
    const std::string message = difference ? difference->message : "";
    if (options.json) {
        print(json_document({{"verdict", to_string(verdict)},
                             {"message", json_text(message)},
                             {"diagnostics", json_of(warnings, {})}}));
    } else {
        const Style style = output_style();
        print(fmt::format("{}{}{}\n", style.line(to_string(verdict), judge::tone_of(verdict)),
                          difference ? "   " : "", style.line(message)));
    }
    return difference ? Status::found_something : Status::done;
}

}  // namespace

void declare_compare(const Subcommand& program) {
    const auto [command, options] = program.add(
        "compare", "Compare an output with an answer, as the default output validator does", compare_command);
    command.one("ANSWER", options.answer, "The expected output");
    command.one("OUTPUT", options.output, "The output to check; - for standard input");
    command.many("FLAG", options.flags, "case_sensitive, space_change_sensitive, float_tolerance E, ...");
}

}  // namespace grader::cli

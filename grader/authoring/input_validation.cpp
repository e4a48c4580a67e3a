#include "authoring/input_validation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::authoring {
namespace {

constexpr const char* overview_file = ".overview";

bool is_grammar(const problem::ProgramSource& validator) {
    const fs::path ending = validator.paths.front().extension();
    return ending == ".ctd" || ending == ".viva";
}

/// Returns whether the validator uses testlib. Any other validator might take testlib's flags for its own
/// arguments.
bool reads_testlib_flags(const runner::Submission& validator) {
    return find_file(validator.files, "testlib.h") != nullptr &&
           std::ranges::any_of(validator.files, [](const File& file) {
               return file.name != "testlib.h" && contains(file.content, "registerValidation(arg");
           });
}

Words validator_arguments(const problem::ProgramSource& validator, const runner::Submission& source,
                          const problem::TestCase& test) {
    if (is_grammar(validator)) return {};
    const fs::path& path = validator.paths.front();
    Words arguments;
    for (const auto& [name, words] : test.input_validator_arguments) {
        if (name.empty() || name == path.filename() || name == path.stem()) arguments = words;
    }
    arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
    if (reads_testlib_flags(source))
        arguments.insert(arguments.end(), {"--testOverviewLogFileName", overview_file});
    return arguments;
}

/// Returns the runs that the plan lists for the test, or else one run of every validator, whose arguments are
/// still to be found.
std::vector<problem::ValidatorCall> validator_calls_for(const problem::Package& package,
                                                        const problem::TestCase& test) {
    if (const auto listed = package.plan.validator_calls.find(test.name);
        listed != package.plan.validator_calls.end())
        return listed->second;
    std::vector<problem::ValidatorCall> calls(package.input_validators.size());
    for (std::size_t index = 0; index < calls.size(); ++index) calls[index].validator = index;
    return calls;
}

}  // namespace

Validation validate_input(PackagePrograms& programs, const problem::TestCase& test, const Blob& input,
                          Diagnostics& findings, const std::stop_token& stop) {
    const problem::Package& package = programs.package();
    Validation validation;
    const bool is_listed = package.plan.validator_calls.contains(test.name);
    for (const problem::ValidatorCall& call : validator_calls_for(package, test)) {
        const problem::ProgramSource& validator = package.input_validators.at(call.validator);
        const fs::path& path = validator.paths.front();
        try {
            const runner::Submission& source = programs.submission(validator);
            if (source.language != runner::scripts_language) programs.context().languages.detect(source);
        } catch (const InputError&) {
            findings.warning(path, 0, "was not run, as it is in no language that grader knows");
            continue;
        }
        try {
            ProgramRun run = programs.run(
                {.source = &validator,
                 .arguments = is_listed
                                  ? call.arguments
                                  : validator_arguments(validator, programs.submission(validator), test),
                 .input = input,
                 .files = test.files,
                 .environment =
                     is_listed ? call.environment : Words{std::string("TEST_OVERVIEW_LOG=") + overview_file}},
                stop);
            const int valid_status = is_grammar(validator) || package.conventions.input_validator_protocol ==
                                                                  problem::Protocol::testlib
                                         ? 0
                                         : 42;
            (run.result.exited_with(valid_status) ? validation.acceptances : validation.refusals)
                .push_back(std::move(run));
            validation.was_checked = true;
        } catch (const runner::LanguageMissing& missing) {
            findings.warning(path, 0, std::string("was not run: ") + missing.what());
        }
    }
    return validation;
}

std::string describe_refusal(const PackagePrograms& programs, const ProgramRun& refusal) {
    const std::string_view said = refusal.errors.size() > 0 ? refusal.errors.view() : refusal.output.view();
    const char* hint = refusal.succeeded() ? "a validator must exit with 42 for a valid input\n" : "";
    return programs.account_of(refusal, fmt::format("{}{}", hint, said));
}

std::string overview_of(const ProgramRun& acceptance) {
    return std::string(acceptance.written(overview_file).value_or(Blob()).view());
}

}  // namespace grader::authoring

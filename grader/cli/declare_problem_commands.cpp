#include "cli/flags.hpp"

namespace grader::cli {

void declare_problem_commands(const Subcommand& program, Options& options) {
    const Subcommand judge = program.add("judge", "Judge submissions on a problem", judge_command);
    judge.one("PROBLEM", options.problems, "A package, a folder of .in and .ans files, or a zip of either");
    judge.many("SUBMISSION", options.submissions, "A source file, a folder, a zip or an executable")
        .required();
    judge.flag("--diagnose", options.diagnose, "Look for the line at fault, under sanitizers for C and C++");
    Flags(judge, options).jobs().limits().language().judging().sandbox();

    const Subcommand verify = program.add(
        "verify", "Check a package's inputs, and that its submissions do as labelled", verify_command);
    verify.many("PROBLEM", options.problems, "A package's folder or zip").required();
    verify.flag("--strict", options.strict, "Fail on warnings too");
    verify.flag("--watch", options.watch, "Verify again whenever a file changes, until Ctrl-C");
    verify.value("--html", "FILE", options.html, "Also write the results and the statement as one page");
    verify.value("--junit", "FILE", options.junit, "Also write the results as JUnit XML, for a CI service");
    Flags(verify, options).jobs().limits().judging().sandbox();

    const Subcommand generate = program.add(
        "generate", "Write a package's inputs, and its answers from the reference solver", generate_command);
    generate.many("PROBLEM", options.problems, "A package's folder").required();
    generate.flag("--force", options.force, "Overwrite files that were edited by hand");
    generate.flag("--check", options.check, "Write nothing; prove that the data comes out the same again")
        .excludes("--force");
    generate.flag("--explain", options.explain, "Say why each step ran");
    Flags(generate, options).solution("Make the answers with this solution").jobs().sandbox();

    const Subcommand stress =
        program.add("stress", "Find an input that breaks a submission, and shrink it", stress_command);
    stress.one("PROBLEM", options.problems, "A problem in any format");
    stress.one("SUBMISSION", options.submissions, "A source file, a folder, a zip or an executable");
    Flags(stress, options).searching("30").shrinking().jobs().limits().language().checking().sandbox();

    const Subcommand mutate =
        program.add("mutate", "Find small faults in a solution that the tests would miss", mutate_command);
    mutate.one("PROBLEM", options.problems, "A problem in any format");
    mutate
        .many("SOLUTION", options.submissions,
              "An accepted one in C, C++, Java or Python; the default is the reference")
        .between(0, 1);
    Flags(mutate, options).searching("120").jobs().limits().language().checking().sandbox();
}

}  // namespace grader::cli

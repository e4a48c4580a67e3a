#include "cli/flags.hpp"

namespace grader::cli {

void declare_tool_commands(const Subcommand& program, Options& options) {
    const Subcommand create =
        program.add("new", "Make a problem package, an assignment or a contest to start from", new_command);
    create.value("KIND", "problem|assignment|contest", options.kind, "What to make").required();
    create.one("PATH", options.problems,
               "A new or empty folder; for an assignment, also one that holds its problems");
    create.value("--type", "pass-fail|checker|scoring|interactive", options.type, "The default is pass-fail");
    Flags(create, options);

    const Subcommand exporter = program.add(
        "export", "Write a problem, an autograder for Gradescope, or a contest's results as a zip",
        export_command);
    exporter.one("PATH", options.problems,
                 "A problem; for gradescope, also an assignment; for contest-package, a contest");
    exporter
        .value("--format", "2025-09|legacy|domjudge|gradescope|contest-package", options.format,
               "What to write")
        .required();
    exporter.value("--output", "FILE", options.output, "The zip to write").required();
    exporter.value("--state", "DIR", options.state, "A contest's state folder; the default is PATH/state");
    Flags(exporter, options).feedback().jobs().sandbox();

    const Subcommand exec =
        program.add("exec", "Run one program under limits, on this terminal's streams", exec_command);
    exec.one("PROGRAM", options.submissions, "A source file, a folder, a zip or an executable");
    exec.many("ARG", options.arguments, "The program's arguments, after --");
    exec.repeated("--problem", "PROBLEM", options.problems,
                  "Run one of this problem's own programs, as generate does")
        .between(1, 1);
    exec.value("--files", "FOLDER", options.files, "Copy this folder's files into the working folder")
        .must_be_folder();
    Flags(exec, options).limits().language().sandbox();

    const Subcommand compare = program.add(
        "compare", "Compare an output with an answer, as the default output validator does", compare_command);
    compare.value("ANSWER", "", options.answer, "The expected output").required();
    compare.value("OUTPUT", "", options.output, "The output to check; - for standard input").required();
    compare.many("FLAG", options.arguments, "case_sensitive, space_change_sensitive, float_tolerance E, ...");
    Flags(compare, options);

    Flags(program.add("doctor", "Show which sandbox and languages work here, and how to get the rest",
                      doctor_command),
          options)
        .jobs()
        .sandbox();

    const Subcommand cache = program.add("cache", "Show the cache, or clear it", cache_command);
    cache.value("ACTION", "info|path|clear", options.cache_action, "The default is info");
    Flags(cache, options);
}

}  // namespace grader::cli

#include "cli/flags.hpp"

namespace grader::cli {

void declare_class_commands(const Subcommand& program, Options& options) {
    constexpr const char* hand_ins =
        "A zip from Canvas, Moodle, Blackboard or Brightspace, or a file or a folder for each student";
    const Subcommand grade = program.add(
        "grade", "Grade a class: a table of grades, a report, and feedback for each student", grade_command);
    grade.one("PROBLEM|ASSIGNMENT", options.problems,
              "A problem in any format, or an assignment.yaml or its folder");
    grade.one("HANDINS", options.submissions, hand_ins);
    grade.value("--output", "DIR", options.output, "The folder to write").required();
    grade.flag("--rerun", options.rerun, "Reuse builds, but no timed run and no earlier judgement");
    grade.flag("--strict", options.strict, "Exit with 1 if someone has no score");
    grade.flag("--all-tests", options.all_tests, "Changes nothing: grade always runs all tests");
    Flags(grade, options).hand_ins().feedback().jobs().limits().checker().sandbox().coordinator();

    const Subcommand similar =
        program.add("similar", "Find hand-ins that look like copies of each other", similar_command);
    similar.one("HANDINS", options.submissions, hand_ins);
    similar.value("--html,--output", "FILE", options.html, "Write a page with each pair side by side");
    Flags(similar, options).hand_ins().jobs();
}

}  // namespace grader::cli

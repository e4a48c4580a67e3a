#include <unistd.h>

#include "site/courses/gradebook.hpp"

#include "base/display.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"

namespace grader::cli {
namespace {

struct GradebookOptions : OutputOptions {
    std::string course;
    std::vector<std::string> folders;
    std::string state;
    std::string format = "csv";
    std::string output;
};

course::GradebookFormat gradebook_format_called(const std::string& name) {
    if (name == "csv") return course::GradebookFormat::csv;
    if (name == "canvas") return course::GradebookFormat::canvas;
    if (name == "moodle") return course::GradebookFormat::moodle;
    throw InputError("--format", "cannot be " + in_quotes(name),
                     suggestion(name, Words{"csv", "canvas", "moodle"}));
}

Status gradebook_command(const GradebookOptions& options) {
    const course::GradebookFormat format = gradebook_format_called(options.format);
    if (!options.output.empty()) check_output_file(options.output);
    Diagnostics warnings;
    std::string file;
    json::object document;
    site::read_stored_gradebook({options.course, options.state, options.folders}, warnings,
                                [&](const course::TermGradebook& gradebook) {
                                    file = course::gradebook_file(gradebook, format, warnings);
                                    if (options.json) document = json_of(gradebook);
                                });
    print_diagnostics(warnings.all());
    if (file.empty()) return Status::found_something;
    if (!options.output.empty()) write_output_file(options.output, file, 0600);
    document["diagnostics"] = json_of(warnings.all(), options.course);
    if (options.json) print(json_document(document));
    if (!options.json && options.output.empty())
        print(::isatty(STDOUT_FILENO) != 0 ? printable(replace_all(file, "\r\n", "\n")) : file);
    return Status::done;
}

}  // namespace

void declare_gradebook(const Subcommand& program) {
    const auto [command, options] = program.add(
        "gradebook", "Write a term's grades, for a spreadsheet, Canvas or Moodle", gradebook_command);
    command.one("COURSE", options.course, "The folder that holds course.yaml");
    command.many("FOLDER", options.folders, "Folders that \"grade\" wrote, where they are not within COURSE");
    command.text("--format", "csv|canvas|moodle", options.format, "The default is csv");
    command.value("--output", "FILE", options.output, "Write this file, instead of standard output");
    command.value("--state", "DIR", options.state, "The state folder, if \"serve\" was given one");
}

}  // namespace grader::cli

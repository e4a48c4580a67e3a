#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/class_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "course/documents.hpp"
#include "course/students.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

struct SimilarOptions : OutputOptions, ClassOptions {
    std::string html;
    unsigned jobs = 0;
};

constexpr std::size_t default_pair_rows = 20;

std::vector<course::Document> documents_of_class(const SimilarOptions& options,
                                                 const course::FileKinds& kinds, unsigned jobs,
                                                 const std::stop_token& stop, Diagnostics& findings) {
    const std::string& path = options.hand_ins;
    course::HandInOptions wanted{layout_called(options.layout), {}, {options.roster, options.html}};
    wanted.leave_out.insert(wanted.leave_out.end(), options.base.begin(), options.base.end());
    wanted.leave_out.insert(wanted.leave_out.end(), options.earlier.begin(), options.earlier.end());
    const std::optional<course::Roster> roster =
        options.roster.empty() ? std::nullopt : std::optional(course::read_roster(options.roster, findings));
    if (roster) wanted.is_on_roster = roster_test(*roster);
    course::HandIns found = course::find_hand_ins(path, kinds, wanted, findings);
    const std::vector<course::Student> students =
        course::list_students(std::move(found.all), roster ? &*roster : nullptr, findings);
    std::vector<course::Document> documents(students.size());
    parallel_for(students.size(), jobs, [&](std::size_t index) {
        throw_if_cancelled(stop);
        const course::HandIn& hand_in = students[index].hand_in;
        documents[index] = {
            students[index].id, students[index].name,
            course::sources_for_task(course::unpack_hand_in(hand_in, kinds), {}, 0, hand_in.claim.platform)};
    });
    Words left_out;
    for (std::size_t index = 0; index < documents.size(); ++index) {
        if (documents[index].files.empty() && !students[index].hand_in.uploads.empty())
            left_out.push_back(documents[index].id);
    }
    std::erase_if(documents, [](const course::Document& document) { return document.files.empty(); });
    if (documents.empty())
        throw InputError(path, "holds no source files",
                         "give the platform's zip, or a folder with a file or a folder for each student");
    if (!left_out.empty())
        findings.warning(path, 0, "has no source that can be read from " + join(left_out, ", "));
    return documents;
}

Status similar_command(const SimilarOptions& options) {
    if (!options.html.empty()) check_output_file(options.html);
    const Interrupts interrupts;
    const std::vector<runner::Recipe> recipes = runner::load_recipes(runner::Languages::override_folder());
    const course::FileKinds kinds(recipes, "");
    if (kinds.of(options.html) >= course::FileKind::source)
        throw InputError(options.html, "is named like a hand-in", "choose a name that ends in .html");
    const unsigned jobs = options.jobs > 0 ? options.jobs : available_cores();
    Diagnostics findings;
    std::vector<course::SimilarityReport> reports(1);
    course::SimilarityReport& report = reports.front();
    report.documents = documents_of_class(options, kinds, jobs, interrupts.token(), findings);
    const std::size_t count = report.documents.size();
    find_pairs(reports, {}, documents_of_earlier_years(options, {}, {}, kinds), starter_code(options), jobs,
               interrupts.token());

    const std::string title = base_name(options.hand_ins);
    if (!options.html.empty())
        write_output_file(options.html, course::render_similarity_page(title, reports));
    print_diagnostics(findings.all());
    if (options.json) {
        print(json_document({{"hand_ins", count},
                             {"earlier_hand_ins", report.documents.size() - count},
                             {"diagnostics", json_of(findings.all(), {})},
                             {"pairs", json_of(report)}}));
    } else {
        const Style style = output_style();
        const std::size_t earlier = report.documents.size() - count;
        if (!options.quiet)
            print(fmt::format("{}: {}{}\n\n", style.line(title, Tone::strong), count_of(count, "hand-in"),
                              earlier > 0 ? fmt::format(", and {} of earlier years", earlier) : ""));
        print(course::render_similar_pairs(report, options.verbose ? report.pairs.size() : default_pair_rows,
                                           style));
        if (!options.quiet && !report.pairs.empty() && options.html.empty())
            print("\nThis is evidence, and no proof. To read each pair side by side, add --html FILE.\n");
    }
    return report.pairs.empty() ? Status::done : Status::found_something;
}

}  // namespace

void declare_similar(const Subcommand& program) {
    const auto [command, options] =
        program.add("similar", "Find hand-ins that look like copies of each other", similar_command);
    add_class_arguments(command, options);
    command.value("--html,--output", "FILE", options.html, "Write a page with each pair side by side");
    add_jobs_flag(command, options.jobs);
}

}  // namespace grader::cli

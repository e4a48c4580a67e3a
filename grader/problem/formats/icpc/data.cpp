#include "problem/formats/icpc/data.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "problem/formats/icpc/test_tree.hpp"
#include "problem/formats/lost_tests.hpp"
#include "problem/formats/program_roles.hpp"
#include "problem/formats/unread_files.hpp"
#include "problem/package/manifest.hpp"

namespace grader::problem {
namespace {

std::string stem_of(const std::string& file) {
    return file.substr(0, file.rfind('.'));
}

bool is_judged(const std::string& file) {
    return (file.starts_with("sample/") || file.starts_with("secret/")) && !contains(file, ".files/");
}

bool is_for_validators(const std::string& file) {
    return file.starts_with("invalid_") || file.starts_with("valid_output") || file.starts_with("bad/");
}

/// BAPCtools keeps tests for its own commands in these folders.
bool is_for_other_tools(const std::string& file) {
    return file.starts_with("testing_tool_test/") || file.starts_with("fuzz/");
}

/// Warns of tests whose names the format forbids, and erases their names from `files` if `drops` is set. Both
/// versions of the format say to ignore such files, but the tools for the legacy ICPC format judge them
/// anyway.
void check_names(std::set<std::string>& files, const Package& package, bool drops, Diagnostics& diagnostics) {
    const auto is_lawful = [](char c) { return is_name_character(c, "_.-/"); };
    std::erase_if(files, [&](const std::string& file) {
        if (std::ranges::all_of(file, is_lawful) && !contains(file, "/-")) return false;
        if (file.ends_with(".in")) {
            diagnostics.warning(
                package.data / file, 0,
                drops ? "is not judged, since the format does not allow its name"
                      : "is judged, but the format does not allow its name, so other judges may skip it",
                "use only a-z, A-Z, 0-9, _, . and -, and start with no dash");
        }
        return drops;
    });
}

/// Reports an error for a file that looks like part of a test, or like settings, and would not be read.
void check_stray(const std::string& file, const std::set<fs::path>& tests, const std::set<std::string>& files,
                 const fs::path& data, Diagnostics& diagnostics) {
    if (contains(file, ".files/") || is_for_other_tools(file)) return;
    const std::string stem = stem_of(file);
    const std::string ending = ascii_lower(fs::path(file).extension().native());
    const bool is_only_shown =
        files.contains(stem + ".interaction") || files.contains(stem + ".in.statement");
    const bool is_of_a_test = tests.contains(stem) || is_only_shown;
    if (ending == ".yaml" || ending == ".yml") {
        const fs::path name = fs::path(file).filename();
        if (name != "test_group.yaml" && name != "testdata.yaml" &&
            !(is_of_a_test && file.ends_with(".yaml")))
            diagnostics.error(data / file, 0, "would not be read",
                              "call it test_group.yaml, or NAME.yaml beside NAME.in, or remove it");
    } else if (ending == ".in" && !is_of_a_test) {
        diagnostics.error(data / file, 0, "would not be judged",
                          "make it a NAME.in beneath data/sample or data/secret, or move it out of data/");
    } else if (ending == ".ans" && !is_of_a_test && is_judged(file)) {
        diagnostics.error(data / file, 0, "has no input beside it, so it is not a test",
                          "add the input, or remove it");
    }
}

}  // namespace

void read_icpc_data(Package& package, const Metadata& metadata, Diagnostics& diagnostics) {
    const std::vector<std::string> found = files_beneath(package.data);
    std::set<std::string> files(found.begin(), found.end());
    // A file that `generate` once made, but that the generation plan does not make any more, is not a test.
    const auto is_planned = [&](const std::string& file) { return package.plan.makes(file); };
    for (const std::string& file : Manifests::read(package).outdated_files(package.data, is_planned))
        files.erase(file);

    check_names(files, package, metadata.is_modern, diagnostics);

    std::set<fs::path> names;
    for (const std::string& file : files) {
        if (file.ends_with(".in") && (is_judged(file) || is_for_validators(file)))
            names.insert(stem_of(file));
    }
    for (const auto& [name, recipe] : package.plan.tests) names.insert(name);
    for (const std::string& file : files) check_stray(file, names, files, package.data, diagnostics);

    std::vector<TestFiles> tests;
    for (const fs::path& name : names) {
        const auto if_present = [&](const char* ending) {
            return files.contains(name.native() + ending) ? name.native() + ending : "";
        };
        TestFiles& test = tests.emplace_back(
            TestFiles{name, if_present(".in"), if_present(".ans"), is_within(name, "sample")});
        // A .out file holds a correct output too, so it serves as the missing answer. That is safer than
        // running a solution that grader would have to choose.
        if (test.answer.empty() && !package.plan.tests.contains(name) && is_judged(name))
            test.answer = if_present(".out");
    }
    std::set<std::string> unread = files;
    std::erase_if(unread, [](const std::string& file) {
        return has_ending(file, " .in .ans .out .yaml .yml .statement .download ") ||
               contains(file, ".files/") || is_for_validators(file) || is_for_other_tools(file);
    });
    report_lost_tests(package.data, unread, tests, diagnostics);
    build_test_tree(package, metadata, tests, files, diagnostics);
}

}  // namespace grader::problem

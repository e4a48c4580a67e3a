// This file lists the tests of a CMS task. They come from gen/gen.toml, gen/cases.gen or gen/GEN, or else
// from input/.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"
#include "problem/formats/cms/settings.hpp"
#include "problem/formats/olympiad/line_reader.hpp"
#include "problem/formats/olympiad/subtasks.hpp"

namespace grader::problem {

/// Also adds the input validators to the package. The subtasks' aggregation is left for apply_score_type().
Task read_cms_tests(Package& package, const CmsSettings& settings, Diagnostics& diagnostics);

/// Builds a Task for the reader of each kind of list. A new test joins the last subtask, if there is one.
class CmsTestList {
public:
    explicit CmsTestList(Package& package) : package_(package) {}

    const fs::path& root() const { return package_.root; }
    Task& task() { return task_; }

    /// These three functions return the new test's index. `line` is its line in the list.
    std::size_t add_stored(int line);
    std::size_t add_copied(const fs::path& file, int line);
    std::size_t add_generated(const fs::path& generator, Words arguments, int line);

    /// A subtask without a name is called by its number, which counts from 1.
    Subtask& add_subtask(const std::string& name, const Rational& points);
    /// Makes `validator` the only validator of the last subtask.
    void set_validator(const fs::path& validator, Words arguments);

    /// Notes that the last subtask also has the tests of these subtasks. "*" stands for all of them.
    void add_dependencies(const Words& names, int line);
    Task finish();

private:
    /// Adds the tests that each subtask gets from its dependencies, directly or through one another.
    void resolve_dependencies();
    ProgramSource& program_at(const fs::path& file);

    Package& package_;
    Task task_;
    std::map<fs::path, ProgramSource> programs_;
    std::map<fs::path, std::size_t> validators_;
    /// Maps a subtask's index to the names that it depends on, each with its line.
    std::map<std::size_t, std::map<std::string, int>> dependencies_;
};

/// Reads the points of a subtask from a line.
Rational points_in_line(const std::string& word, const LineReader& lines);

void read_gen_file(CmsTestList& list);
void read_cases_gen(CmsTestList& list);
void read_gen_toml(CmsTestList& list, const std::string& task_name, Diagnostics& diagnostics);

}  // namespace grader::problem

#include "problem/formats/foreign_formats.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <iterator>
#include <string_view>
#include <vector>

#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::problem {
namespace {

struct ForeignFormat {
    const char* name;
    /// These patterns are matched against the end of each file's path. One match is enough.
    std::vector<const char*> files;
    /// If this list is not empty, the file must also hold one of these texts.
    std::vector<std::string_view> words{};
};

/// The first entry that matches gives the name, so the more specific entries come first.
const std::vector<ForeignFormat> foreign_formats = {
    {"a CMS or task-maker task", {"task.yaml", "task.yaml.orig", "task.toml", "gen/GEN", "gen/cases.gen"}},
    {"a TPS task", {"subtasks.json", "solutions.json", "tests/mapping", "gen/data"}},
    {"a TPS task", {"problem.json"}, {"\"Batch\"", "\"Communication\"", "\"OutputOnly\"", "\"TwoSteps\""}},
    {"a Library Checker problem", {"info.toml"}},
    {"a DMOJ problem", {"init.yml"}},
    {"a UOJ problem", {"problem.conf"}},
    {"a Sinol package", {"config.yml"}, {"sinol_", "time_limit", "scores:"}},
    {"a Sinol package", {"prog/*chk.*", "prog/*ingen.*", "prog/*inwer.*"}},
    {"a Hydro problem", {"testdata/config.yaml", "testdata/config.yml"}},
    {"a Hydro problem",
     {"config.yaml"},
     {"time:", "memory:", "checker", "subtasks:", "cases:", "interactor"}},
    {"a Hydro problem", {"problem.yaml"}, {"\npid:", "\nnSubmit:"}},
    {"an ejudge problem", {"problem.cfg", "serve.cfg", "valuer.cfg"}},
    {"an ejudge problem", {"statement.xml"}, {"ejudge"}},
    {"a SYZOJ problem", {"data.yml"}, {"subtasks:", "specialJudge", "inputFile"}},
    {"a QDUOJ problem", {"info"}, {"\"test_cases\"", "\"input_name\""}},
    {"a Moodle VPL activity", {"vpl_evaluate.*", "vpl_run.sh"}},
    {"a BOCA package", {"description/problem.info"}},
    {"a Pisek task", {"config"}, {"[task]"}},
    {"a tcframe problem", {"spec.cpp"}, {"tcframe"}},
    {"a Gradescope autograder", {"run_autograder"}},
    {"a set of check50 checks", {"*.py"}, {"import check50"}},
    {"an nbgrader notebook", {"*.ipynb"}, {"\"nbgrader\""}},
    {"a set of unit tests",
     {"*.py"},
     {"import unittest", "from unittest", "import pytest", "from pytest", "\ndef test_"}},
    {"a set of unit tests", {"*.java", "*.kt"}, {"org.junit", "org.testng", "kotlin.test"}},
    {"a set of unit tests",
     {"*.c", "*.cc", "*.cpp", "*.cxx"},
     {"gtest/gtest.h", "catch.hpp", "catch2/", "doctest.h", "unity.h", "boost/test/", "criterion/",
      "CUnit/"}},
    {"a set of unit tests", {"*.test.[jt]s", "*.spec.[jt]s", "*_test.go", "*.bats"}},
    {"a set of command tests", {"*.run", "*.rc", "*.cmd"}},
};

/// A folder's listing leaves out hidden files, so these files are looked for by name.
const std::vector<std::pair<const char*, const char*>> hidden_markers = {
    {".exercism/config.json", "an Exercism exercise"},
    {".cs50.yml", "a set of check50 checks"},
    {".cs50.yaml", "a set of check50 checks"},
    {".github/classroom/autograding.json", "a GitHub Classroom assignment"}};

/// Matches a pattern against the file's name, or against the last two components of its path if the pattern
/// has a slash.
bool ends_like(const std::string& file, const char* pattern) {
    std::size_t slash = file.rfind('/');
    if (contains(pattern, "/") && slash != std::string::npos) slash = file.rfind('/', slash - 1);
    return ::fnmatch(pattern, file.c_str() + (slash + 1), FNM_PATHNAME) == 0;
}

bool is_part_of(const ForeignFormat& format, const fs::path& root, const std::string& file) {
    if (std::ranges::none_of(format.files, [&](const char* pattern) { return ends_like(file, pattern); }))
        return false;
    if (format.words.empty()) return true;
    const std::string start = "\n" + start_of_text(root / file);
    return std::ranges::any_of(format.words, [&](std::string_view word) { return contains(start, word); });
}

[[noreturn]] void refuse_format(const fs::path& marker, const std::string& format) {
    if (format.ends_with(" tests") || contains(format, "Gradescope"))
        throw InputError(marker, "is part of " + format + ", and the folder has no exercise.yaml",
                         "write one with \"grader new exercise FOLDER\"");
    for (const auto& [name, settings] : {std::pair{"CMS", "task.yaml"},
                                         {"TPS", "problem.json and subtasks.json"},
                                         {"Library Checker", "info.toml"},
                                         {"Hydro", "config.yaml or testdata/"}}) {
        if (contains(format, name))
            throw InputError(marker, "is part of " + format + ", but this folder is not that problem's top",
                             fmt::format("give the folder that holds its {}", settings));
    }
    throw InputError(marker, "is part of " + format + ", which grader cannot judge",
                     "convert it to an ICPC package, or keep only inputs and answers in the folder");
}

}  // namespace

std::string start_of_text(const fs::path& path) {
    const Fd file = try_open(AT_FDCWD, path, O_RDONLY);
    return file ? decode_unicode(read_at(file.get(), 0, std::min(file_size(file.get()), text_start_size)))
                : "";
}

void refuse_foreign_format(const fs::path& root, const std::set<std::string>& files) {
    for (const auto& [marker, format] : hidden_markers) {
        if (fs::exists(root / marker)) refuse_format(root / marker, format);
    }
    // Test files are skipped, because there may be many thousands of them.
    std::vector<std::string> others;
    std::ranges::copy_if(files, std::back_inserter(others), [](const std::string& file) {
        return !file.ends_with(".in") && !file.ends_with(".ans") && !file.ends_with(".out");
    });
    for (const ForeignFormat& format : foreign_formats) {
        for (const std::string& file : others) {
            if (is_part_of(format, root, file)) refuse_format(root / file, format.name);
        }
    }
}

}  // namespace grader::problem

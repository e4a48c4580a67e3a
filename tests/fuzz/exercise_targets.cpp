// This file fuzzes what an exercise brings together: notebooks, test sources, and a harness's report, to
// which a student's code can write.
#include <boost/json/serialize.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "fuzz/targets.hpp"
#include "judge/exercise/reserved_names.hpp"
#include "judge/exercise/suite_report.hpp"
#include "judge/exercise/test_code.hpp"
#include "judge/exercise/test_includes.hpp"
#include "judge/exercise/unity_runner.hpp"
#include "judge/fault_reports.hpp"
#include "runner/language/notebook.hpp"

namespace grader::fuzz {
namespace {

void read_test_sources(const problem::Exercise& given) {
    std::vector<judge::UnitySuite> suites;
    for (File source : given.given) {
        judge::reserved_macro_in(source.content, given);
        judge::reserved_name_in(source.content, given);
        judge::leading_includes(source.content, given.given);
        require(find_file(judge::files_that_tests_see(given.given, {source}), source.name) != nullptr,
                "the tests see their own source");
        judge::add_unity_suite(source, suites.size(), suites);
    }
    judge::unity_suite_table(suites);
}

void read_report(const std::string& report, const problem::Exercise& given) {
    for (const judge::TestRecord& record : judge::read_suite_report(report).records) {
        require(record.time("end") >= Duration(), "no time is negative");
        problem::ExerciseTest test;
        judge::locate_test(record, given, test);
        judge::quote_test(test, given, record.all("frame"));
        judge::first_place_among(record.all("frame"), given.given);
        require(contains(report, judge::printed_during(report, record.id)),
                "a test's output is a part of all output");
    }
}

}  // namespace

void notebook(std::string_view input) {
    const auto convert = [](const std::string& content) {
        refusable<InputError>([&] {
            const File script = runner::script_of_notebook({"sum.ipynb", false, content});
            require(runner::have_same_code(script.content, script.content), "a script has its own code");
        });
    };
    convert(std::string(input));
    // The input is also the code of a cell, so that the fuzzer need not keep the JSON valid.
    convert(R"({"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "source": )" +
            json::serialize(json_text(std::string(input))) + "}]}");
}

/// The input starts with a report, in which a line end stands for a zero byte. The test sources follow.
void exercise(std::string_view input) {
    problem::Exercise given{.given = files_in(input)};
    for (const File& file : given.given) given.test_sources.push_back(file.name);
    for (const char* framework : {"gtest", "catch2", "unity"}) {
        given.framework = framework;
        read_test_sources(given);
    }
    read_report(replace_all(input.substr(0, input.find("-- ")), "\n", std::string(1, '\0')), given);
}

}  // namespace grader::fuzz

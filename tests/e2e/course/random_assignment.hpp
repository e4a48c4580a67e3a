// This file writes an assignment into "hw", with a problem of each format and kind of scoring, and writes
// hand-ins for it into "in".
#pragma once

#include <fmt/core.h>

#include <random>
#include <string>
#include <vector>

#include "support/test_folder.hpp"

namespace grader::testing {

/// Each test's input and answer are the test's number. Each program answers a random set of the tests
/// correctly.
class RandomAssignment {
public:
    RandomAssignment(const TestFolder& files, unsigned seed, int student_count)
        : files_(files), random_(seed) {
        add_plain("samples", "", "\n");
        add_plain("windows", ", compare: float_tolerance 0.1", "\r\n");
        add_modern("passfail", "pass-fail");
        add_modern("scoring", "scoring");
        add_legacy("legacy");
        add_polygon("polygon");
        files_.write("hw/assignment.yaml", "problems:\n" + entries_);
        for (int student = 0; student < student_count; ++student) {
            for (const std::string& id : ids_) {
                const std::string wrong =
                    fmt::format("({}, {})", below(test_count + 1), below(test_count + 1));
                files_.write(fmt::format("in/s{}/{}.py", student, id),
                             fmt::format("n = int(input())\nprint(-1 if n in {} else n + {})\n", wrong,
                                         id == "windows" ? "0.01" : "0"));
            }
        }
    }

private:
    static constexpr unsigned test_count = 4;

    unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }

    void write(const std::string& name, const std::string& text) const {
        files_.write("hw/" + ids_.back() + "/" + name, text);
    }

    void add_test(const std::string& name, unsigned number, const std::string& line_end = "\n") const {
        for (const char* ending : {".in", ".ans"}) write(name + ending, std::to_string(number) + line_end);
    }

    void add_entry(const std::string& id, const std::string& settings = "") {
        ids_.push_back(id);
        const char* show = below(2) == 0 ? "verdict" : "nothing";
        entries_ +=
            fmt::format("- {{package: {}, points: {}.5, time_limit: 5, memory_limit: 256, show: {}{}}}\n", id,
                        below(50), show, settings);
    }

    void add_plain(const std::string& id, const std::string& settings, const std::string& line_end) {
        add_entry(id, settings);
        // The samples are named so that they sort between the other tests.
        for (unsigned test = 0; test < test_count; ++test)
            add_test(fmt::format("{}{}",
                                 test == 0                    ? "a"
                                 : test == 1 || below(3) == 0 ? "sample"
                                                              : "t",
                                 test),
                     test, line_end);
    }

    void add_icpc_tests() const {
        for (unsigned test = 0; test < test_count; ++test)
            add_test(fmt::format("data/{}/{}",
                                 test == 0   ? "sample"
                                 : test == 1 ? "secret/a"
                                             : "secret/b",
                                 test),
                     test);
    }

    void add_modern(const std::string& id, const std::string& type) {
        add_entry(id);
        write("problem.yaml", "problem_format_version: 2025-09\nname: P\ntype: " + type + "\n");
        add_icpc_tests();
        if (type != "scoring") return;
        const unsigned share = 1 + below(98);
        write("data/secret/a/test_group.yaml", fmt::format("max_score: {}\n", share));
        write("data/secret/b/test_group.yaml",
              fmt::format("max_score: {}\nscore_aggregation: sum\nrequire_pass: sample\n", 100 - share));
    }

    void add_legacy(const std::string& id) {
        add_entry(id);
        write("problem.yaml", "name: P\ntype: scoring\n");
        add_icpc_tests();
        write("data/testdata.yaml",
              fmt::format("on_reject: continue\naccept_score: {}\nrange: 0 100\n", 1 + below(20)));
    }

    void add_polygon(const std::string& id) {
        add_entry(id);
        std::string tests;
        for (unsigned test = 0; test < test_count; ++test) {
            tests +=
                fmt::format(R"(<test method="manual" sample="{}" points="{}"/>)", test == 2, 1 + below(20));
            for (const char* ending : {"", ".a"})
                write(fmt::format("tests/{}{}", test + 1, ending), fmt::format("{}\n", test));
        }
        write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n");
        write("problem.xml", R"(<problem short-name="polygon"><judging><testset name="tests">
<time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
<tests>)" + tests + R"(</tests></testset></judging>
<assets><checker type="testlib"><source path="check.py" type="python.3"/></checker></assets></problem>)");
    }

    const TestFolder& files_;
    std::mt19937 random_;
    std::vector<std::string> ids_;
    std::string entries_;
};

}  // namespace grader::testing

#pragma once

#include <boost/json/parse.hpp>

#include "base/text.hpp"
#include "e2e/grader_fixture.hpp"

namespace grader::testing {

inline const std::string example_class = GRADER_SOURCE_DIR "/testdata/class";
inline const std::string python_sum = "print(sum(map(int, input().split())))\n";

/// This fixture has the problem "add", with one sample and with secret tests whose numbers appear nowhere
/// else.
class GradeTest : public GraderTest {
protected:
    GradeTest() {
        files.write("add/problem.yaml",
                    "problem_format_version: 2025-09\nname: Add\nlimits: {time_limit: 2}\n");
        add_test("sample/1", "1 2", "3");
        add_test("secret/small", "735001 735002", "1470003");
        add_test("secret/negative", "-846001 846000", "-1");
        add_test("secret/sneakyname", "1957000001 1957000002", "3914000003");
    }

    void add_test(const std::string& name, const std::string& input, const std::string& answer) const {
        files.write("add/data/" + name + ".in", input + "\n");
        files.write("add/data/" + name + ".ans", answer + "\n");
    }

    Finished grade(const std::string& subject = "add", Words flags = {}) const {
        flags.insert(flags.begin(), {"grade", subject, "in", "--output", "out"});
        return grader(flags);
    }

    /// Returns the lines of a CSV file in the output, without its header.
    Words rows(const std::string& name = "grades.csv") const {
        const std::string text = files.read("out/" + name);
        Words lines;
        for (const std::string_view line : split_lines(text)) lines.emplace_back(trim(line));
        return {lines.begin() + 1, lines.end()};
    }

    json::value results() const { return json::parse(files.read("out/results.json")); }
    std::string feedback(const std::string& id) const {
        return files.read("out/feedback/" + id + ".txt") + files.read("out/feedback/" + id + ".html");
    }
};

}  // namespace grader::testing

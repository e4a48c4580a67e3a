// These tests judge small tasks in the olympiads' formats. Each task is in the folder "p".
#pragma once

#include <cmath>
#include <map>
#include <string>

#include "../grader_fixture.hpp"
#include "base/text.hpp"

namespace grader::testing {

class Olympiad : public GraderTest {
protected:
    void lay_out(const std::map<std::string, std::string>& texts) const {
        for (const auto& [name, text] : texts) files.write("p/" + name, text);
    }

    void edit(const std::string& name, std::string_view from, std::string_view to) const {
        ASSERT_THAT(files.read("p/" + name), HasSubstr(from));
        files.write("p/" + name, replace_all(files.read("p/" + name), from, to));
    }

    /// Judges a file of the test's folder, and returns a text like "WA 40".
    std::string result_of(const std::string& path, const std::string& problem = "p",
                          const Words& flags = {}) const {
        Words arguments = {"judge", problem, path, "--json"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        const json::value submission = grader(arguments).submission();
        const json::value& score = submission.at("score");
        return text_of(submission.at("verdict")) +
               (score.is_null() ? "" : " " + std::to_string(std::lround(score.to_number<double>())));
    }

    /// Checks each submission's result, first on the task and then on its 2025-09 export, which must also
    /// verify.
    void expect_here_and_exported(const std::map<std::string, std::string>& results,
                                  int export_status = 0) const {
        for (const auto& [path, result] : results) EXPECT_EQ(result_of(path), result) << path;
        ASSERT_THAT(grader({"export", "p", "--format", "2025-09", "--output", "out.zip"}),
                    ExitsWith(export_status));
        for (const auto& [path, result] : results)
            EXPECT_EQ(result_of(path, "out.zip"), result) << path << ", exported";
        EXPECT_THAT(grader({"verify", "out.zip"}), ExitsWith(0));
    }

    std::string refusal() const {
        const Finished finished = grader({"verify", "p"});
        EXPECT_THAT(finished, ExitsWith(2));
        return finished.err;
    }
};

/// This solution doubles a number, and is wrong from `limit` on.
inline std::string doubling_below(int limit) {
    return "n = int(input())\nprint(2 * n if n < " + std::to_string(limit) + " else 0)\n";
}

/// This CMS checker gives half the points for an output that is off by one.
inline constexpr const char* halving_checker = R"(import sys
answer, output = (int(open(name).read()) for name in sys.argv[2:])
print({0: 1.0, 1: 0.5}.get(abs(answer - output), 0.0))
print("translate:partial", file=sys.stderr)
)";

}  // namespace grader::testing

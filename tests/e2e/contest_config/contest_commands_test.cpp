#include "base/text.hpp"
#include "e2e/grader_fixture.hpp"

namespace grader::testing {

class ContestCommands : public GraderTest {
protected:
    ContestCommands() {
        files.write("c/contest.yaml", "name: Cup\nduration: 1:00:00\nlanguages: [c]\n");
        files.write("c/problems.yaml", "- id: sum\n");
        files.write("c/sum/problem.yaml", "name: Sum\n");
        files.write("c/sum/data/secret/1.in", "1 2\n");
        files.write("c/sum/data/secret/1.ans", "3\n");
        files.write("c/sum/submissions/accepted/sum.c", c_sum(""));
    }

    json::array accounts(Words flags = {}) const {
        flags.insert(flags.begin(), {"contest", "accounts", "c", "--json"});
        return grader(flags).json().at("accounts").as_array();
    }

    bool is_private(const std::string& name) const {
        return fs::status(files.path(name)).permissions() == (fs::perms::owner_read | fs::perms::owner_write);
    }
};

TEST_F(ContestCommands, ANewContestIsReadyAtOnce) {
    ASSERT_THAT(grader({"new", "contest", "Spring: Cup"}), ExitsWith(0));
    EXPECT_EQ(files.read("Spring: Cup/.gitignore"), "/state/\n/accounts.yaml\n/slips.html\n");
    EXPECT_THAT(grader({"new", "contest", "Spring: Cup"}).err, HasSubstr("is there already"));
    EXPECT_THAT(grader({"contest", "accounts", "Spring: Cup"}).err, HasSubstr("add some with --teams N"));
    EXPECT_THAT(grader({"contest", "accounts", "Spring: Cup", "--teams", "2"}).out,
                HasSubstr("2 new passwords"));
    files.write("Spring: Cup/contest.yaml", files.read("Spring: Cup/contest.yaml") + "languages: [cpp]\n");
    const Finished checked = grader({"contest", "check", "Spring: Cup", "--strict"});
    EXPECT_THAT(checked, ExitsWith(0));
    EXPECT_THAT(checked.out, AllOf(HasSubstr("A example: OK"), HasSubstr("\nREADY spring-cup: 1 problem")));
}

TEST_F(ContestCommands, AccountsFillsGapsAndKeepsTheRest) {
    const std::string own = "# ours\n- username: judge\n  password: 0123\n  type: judge\n";
    files.write("c/accounts.yaml", own);
    files.write("c/roster.csv", "id;name\n7;<b>Ants</b>\n");
    const json::array first = accounts({"--teams", "1", "--url", "http://judge.example/"});
    ASSERT_EQ(first.size(), 3);
    EXPECT_EQ(first[0].at("password"), "0123");
    EXPECT_EQ(first[2].at("username"), "team01");
    const std::string written = files.read("c/accounts.yaml");
    EXPECT_THAT(written, StartsWith(own));
    EXPECT_THAT(files.read("c/slips.html"),
                AllOf(HasSubstr(text_of(first[1].at("password"))), HasSubstr("&lt;b&gt;Ants"),
                      HasSubstr("http://judge.example/")));
    EXPECT_TRUE(is_private("c/accounts.yaml"));
    EXPECT_TRUE(is_private("c/slips.html"));

    EXPECT_EQ(accounts({"--output", "other.html"})[1].at("is_new"), false);
    EXPECT_TRUE(is_private("other.html"));
    EXPECT_THAT(grader({"contest", "accounts", "c", "--reset", "--output", "c/accounts.yaml"}), ExitsWith(2));
    EXPECT_EQ(files.read("c/accounts.yaml"), written);

    const json::array reset = accounts({"--reset", "--teams", "1"});
    ASSERT_EQ(reset.size(), 4);
    for (std::size_t index = 0; index < first.size(); ++index) {
        EXPECT_EQ(reset[index].at("username"), first[index].at("username"));
        EXPECT_NE(reset[index].at("password"), first[index].at("password"));
    }
    EXPECT_EQ(reset[3].at("username"), "team02");
}

TEST_F(ContestCommands, CheckUsesTheListedLimits) {
    files.write("c/problems.yaml", "- {id: sum, label: S, time_limit: 2.5}\n");
    const json::value report = grader({"contest", "check", "c", "--json"}).json();
    EXPECT_EQ(report.at("ready"), true);
    EXPECT_EQ(report.at("languages").as_array().size(), 1);
    EXPECT_EQ(report.at("problems").at(0).at("label"), "S");
    EXPECT_EQ(report.at("problems").at(0).at("time_limit"), 2.5);
}

TEST_F(ContestCommands, CheckFindsABadProblem) {
    files.write("c/sum/data/secret/1.ans", "4\n");
    files.write("c/problems.yaml", "- {id: sum, time_limit: 1}\n");
    const Finished wrong = grader({"contest", "check", "c"});
    EXPECT_THAT(wrong, ExitsWith(1));
    EXPECT_THAT(wrong.out, AllOf(HasSubstr("A sum: FAILED"), HasSubstr("NOT READY")));
    files.write("c/sum/problem.yaml", "limits: [\n");
    EXPECT_THAT(grader({"contest", "check", "c"}), ExitsWith(2));
}

TEST_F(ContestCommands, CheckFindsALanguageThatIsMissingOrUnknown) {
    environment["XDG_CONFIG_HOME"] = files.path("config");
    files.write("config/grader/languages/absent.yaml",
                "name: Absent\nextensions: [.absent]\ntool: absent-tool\ninstall: ask\nrun: ['{tool}']\n");
    files.write("c/contest.yaml", "duration: 1:00\nlanguages: [c, absent]\n");
    const Finished missing = grader({"contest", "check", "c"});
    EXPECT_THAT(missing, ExitsWith(1));
    EXPECT_THAT(missing.out, HasSubstr("contest.yaml:2: Absent is missing on this machine"));
    files.write("c/contest.yaml", "duration: 1:00\nlanguages: [python]\n");
    EXPECT_THAT(grader({"contest", "check", "c"}).err,
                HasSubstr("contest.yaml:2: unknown language \"python\"; did you mean \"python3\"?"));
}

TEST_F(ContestCommands, RefuseWhatMakesNoSense) {
    for (const auto& [words, message] : std::vector<std::pair<Words, std::string>>{
             {{"contest", "check", "c", "--sandbox", "none"}, "cannot be none for a contest"},
             {{"contest", "check", "sum"}, "has no contest.yaml"},
             {{"contest", "check"}, "CONTEST is required; the usage is: grader contest check CONTEST"},
             {{"contest", "acounts", "c"}, "did you mean \"accounts\"?"},
             {{"contest"}, "no command was given"}}) {
        const Finished finished = grader(words);
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_THAT(finished.err, HasSubstr(message));
    }
}

}  // namespace grader::testing

#include <pty.h>

#include "e2e/api/played_contest.hpp"

namespace grader::testing {

class Submit : public Api {
protected:
    std::string url() const { return "http://127.0.0.1:" + std::to_string(port); }

    Finished submit(const std::string& name, const std::string& source, Words flags = {}) const {
        files.write(name, source);
        flags.insert(flags.begin(), {"submit", name});
        return grader(flags);
    }

    void log_in() {
        begin();
        environment["GRADER_PASSWORD"] = "ants-password";
        ASSERT_THAT(submit("a.py", right_sum, {"--url", url(), "--user", "ants"}), ExitsWith(0));
        environment.erase("GRADER_PASSWORD");
    }

    const std::string remembered = "home/.config/grader/submit.json";
};

TEST_F(Submit, InfersRemembersWaitsAndShowsTheVerdict) {
    log_in();
    EXPECT_EQ(fs::status(files.path(remembered)).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
    const Finished wrong = submit("Sum.py", wrong_sum);
    EXPECT_THAT(wrong, ExitsWith(1));
    EXPECT_EQ(wrong.out, "Submission 2: problem A (Adding Up), in Python 3, as ants\nWA  wrong answer\n");
    EXPECT_THAT(submit("b/main.c", broken_c).out,
                AllOf(HasSubstr("problem B"), HasSubstr("CE  "), HasSubstr("missing_name")));
    EXPECT_EQ(
        submit("x.txt", right_sum, {"--problem", "a", "--language", "python3", "--json"}).out,
        R"({"schema":1,"submission":"4","problem":"sum","language":"python3","verdict":"AC","score":null,"message":""})"
        "\n");
    EXPECT_EQ(submit("a.py", wrong_sum, {"--no-wait", "--json"}).json().at("verdict"), nullptr);
    files.write("a/adding.py", right_sum);
    files.write("a/main.py", "import adding\n");
    EXPECT_THAT(grader({"submit", "a/"}), ExitsWith(0));
    EXPECT_THAT(grader({"submit", "a/main.py", "a/adding.py"}), ExitsWith(0));
}

TEST_F(Submit, SendsTheHiddenFilesAndEmptyFoldersThatTheSourceNames) {
    log_in();
    const std::string source =
        "import os\nopen('out/log', 'w')\nassert open('.env').read() == 'x'  # not '.git'\n"
        "assert [name for name in os.listdir() if name[0] == '.'] == ['.env']\n" +
        right_sum;
    const std::vector<ZipEntry> entries = {{"a/main.py", source},
                                           {"a/.env", "x"},
                                           {"a/.git/HEAD", ""},
                                           {"a/.token", ""},
                                           {"a/README.md", "Put the key into `.token`."}};
    for (const ZipEntry& entry : entries) files.write(entry.name, entry.content);
    fs::create_directory(files.path("a/out"));
    EXPECT_THAT(grader({"submit", "a/"}), ExitsWith(0));

    std::vector<ZipEntry> zipped = entries;
    zipped.push_back({"a/out/.gitkeep", ""});
    Visitor team = as("ants");
    EXPECT_EQ(team.judged("sum", read_file(files.zip("a.zip", zipped)), "a.zip"), "accepted");
    files.write("a/.env", std::string(300 * KiB, 'x'));
    EXPECT_THAT(grader({"submit", "a/"}).err, HasSubstr("limit of 256 KiB"));
}

TEST_F(Submit, ANotebooksOutputsDoNotCountAsSource) {
    begin();
    const std::string notebook = R"json({"nbformat": 4, "cells": [{"cell_type": "code",
        "source": "%%time\nprint(sum(map(int, input().split())))", "outputs": [")json" +
                                 std::string(300 * KiB, 'A') + "\"]}]}";
    Visitor team = as("ants");
    EXPECT_EQ(team.judged("sum", notebook, "a.ipynb"), "accepted");
    EXPECT_EQ(team.judged("sum", read_file(files.zip("a.zip", {{"b.ipynb", notebook}})), "a.zip"),
              "accepted");
    EXPECT_THAT(
        team.send("/submit", {{"problem", "sum"}}, {{"files", "a.ipynb", notebook.substr(0, 99)}}).body,
        HasSubstr("is a damaged notebook"));
}

TEST_F(Submit, SendsNothingWhenInDoubt) {
    log_in();
    const std::vector<std::pair<Words, const char*>> doubts = {
        {{"solution.py"}, "is not named after a problem; add --problem and one of A, B"},
        {{"b/a.py"}, "more than one problem"},
        {{"a.cpp"}, "add --language and one of c, python3"},
        {{"a.c", "a.py"}, "more than one language"},
        {{"a.py", "--problem", "Z"}, "--problem: cannot be \"Z\""},
        {{"a.py", "--language", "pyton3"}, "did you mean"},
        {{"a.py", "--url", "ftp://x"}, "--url: is not the address"},
        {{"a.py", "--url", url() + "/scoreboard"}, "the username is not known"},
        {{"a.py", "--user", "bees"}, "the password is not known"}};
    for (const auto& [words, message] : doubts) {
        const Finished finished = submit(words.front(), right_sum, {words.begin() + 1, words.end()});
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_THAT(finished.err, HasSubstr(message));
    }
    EXPECT_THAT(grader({"submit", "missing.py"}), ExitsWith(2));
    EXPECT_THAT(query("SELECT id FROM submissions"), ElementsAre("1"));
}

TEST_F(Submit, AWrongPasswordIsNotRememberedAndForgetForgets) {
    log_in();
    const std::string before = files.read(remembered);
    environment["GRADER_PASSWORD"] = "guess";
    EXPECT_THAT(submit("a.py", right_sum, {"--user", "bees"}).err,
                HasSubstr("does not know \"bees\" with that password"));
    EXPECT_EQ(files.read(remembered), before);
    files.write(remembered, "{");
    EXPECT_THAT(submit("a.py", right_sum).err, HasSubstr("--forget"));
    EXPECT_THAT(grader({"submit", "--forget"}), ExitsWith(0));
    EXPECT_THAT(submit("a.py", right_sum).err, HasSubstr("give --url"));
}

TEST_F(Submit, KeepsATokenThatTheUserTheAdminOrANewPasswordRevokes) {
    begin();
    const auto status_of = [&](const std::string& token) {
        return api().get(api_of_contest, {{"Authorization", "Bearer " + token}}).status;
    };
    const auto kept_token = [&] { return text_of(json::parse(files.read(remembered)).at("token")); };
    const auto new_login = [&] {
        environment["GRADER_PASSWORD"] = "ants-password";
        EXPECT_THAT(submit("a.py", right_sum, {"--url", url(), "--user", "ants", "--no-wait"}), ExitsWith(0));
        environment.erase("GRADER_PASSWORD");
        EXPECT_THAT(files.read(remembered), Not(HasSubstr("password")));
        EXPECT_EQ(status_of(kept_token()), 200);
        return kept_token();
    };
    const std::string first = new_login();
    EXPECT_EQ(new_login(), first);
    EXPECT_EQ(grader({"submit", "--forget", "--json"}).json().at("revoked"), true);
    EXPECT_EQ(status_of(first), 401);

    const std::string second = new_login();
    as("admin").act("/admin/account/ants/logout");
    EXPECT_EQ(status_of(second), 401);
    const Finished refused = submit("a.py", right_sum);
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, AllOf(HasSubstr("is revoked"), HasSubstr("$GRADER_PASSWORD")));

    const std::string third = new_login();
    as("ants").act("/password",
                   {{"old", "ants-password"}, {"password", "a new one"}, {"again", "a new one"}});
    EXPECT_EQ(status_of(third), 401);
}

TEST_F(Submit, ExchangesThePasswordOfAnOlderFileForAToken) {
    begin();
    files.write(remembered, R"({"version":1,"url":")" + url() +
                                R"(","user":"ants","password":"ants-password","ca":"","contest":""})");
    for (int run = 0; run < 2; ++run) {
        EXPECT_THAT(submit("a.py", right_sum, {"--no-wait"}), ExitsWith(0));
        EXPECT_THAT(files.read(remembered), AllOf(HasSubstr("token"), Not(HasSubstr("password"))));
    }
    stop();
    EXPECT_THAT(grader({"submit", "--forget"}).err, HasSubstr("could not revoke"));
    EXPECT_FALSE(fs::exists(files.path(remembered)));
}

TEST_F(Submit, WaitsThroughARestartAndSaysWhenNobodyAnswers) {
    log_in();
    files.write("a.py", "import time\ntime.sleep(0.7)\n" + right_sum);
    const Running waiting = start({"submit", "a.py"});
    ASSERT_TRUE(eventually([&] { return contains(waiting.printed_so_far(), "Submission 2"); }));
    stop(SIGKILL);
    const Finished unheard = grader({"submit", "a.py"});
    EXPECT_THAT(unheard, ExitsWith(3));
    EXPECT_THAT(unheard.err, HasSubstr("does not answer"));
    serve();
    EXPECT_THAT(waiting.wait().out, HasSubstr("AC  accepted"));
}

TEST_F(Submit, OneThatWasTakenIsNeverReportedAsRefused) {
    log_in();
    files.write("a.py", "import time\ntime.sleep(1.5)\n" + right_sum);
    const Running waiting = start({"submit", "a.py", "--json"});
    ASSERT_TRUE(eventually([&] { return query("SELECT id FROM submissions").size() == 2; }));
    as("admin").send("/admin/account/ants/password");
    const Finished finished = waiting.wait();
    EXPECT_THAT(finished, ExitsWith(3));
    EXPECT_EQ(finished.json().at("submission"), "2");
}

TEST_F(Submit, TrustsAnUnknownCertificateOnlyWhenItIsGiven) {
    begin();
    stop();
    make_certificate(files.path("certificate.pem"), files.path("key.pem"));
    serve({"--tls-certificate", "certificate.pem", "--tls-key", "key.pem"});
    environment["GRADER_PASSWORD"] = "ants-password";
    Words flags = {"--url", text_of(greeting.at("urls").at(0)), "--user", "ants"};
    EXPECT_THAT(submit("a.py", right_sum, flags).err, HasSubstr("--ca FILE"));
    flags.insert(flags.end(), {"--ca", "certificate.pem"});
    EXPECT_THAT(submit("a.py", right_sum, flags), ExitsWith(0));
    EXPECT_THAT(submit("a.py", right_sum), ExitsWith(0));
}

TEST_F(Submit, AsksOnATerminalWithoutShowingThePassword) {
    begin();
    files.write("a.py", right_sum);
    int master = -1;
    int slave = -1;
    ASSERT_EQ(::openpty(&master, &slave, nullptr, nullptr, nullptr), 0);
    const Fd keyboard(master);
    const Fd terminal(slave);
    const Running running =
        start_program({"/bin/sh", "-c", R"(exec "$0" submit a.py <&1)", built_program("grader")}, "", slave);
    std::string screen;
    const auto type_after = [&](const char* question, const std::string& answer) {
        for (char c = 0; !screen.ends_with(question) && ::read(master, &c, 1) == 1;) screen += c;
        write_all(master, answer);
    };
    type_after("address: ", "127.0.0.1:" + std::to_string(port) + "/\n");
    type_after("username: ", "ants\n");
    type_after("password: ", "ants-password\n");
    EXPECT_THAT(running.wait(), ExitsWith(0));
    type_after("accepted", "");
    EXPECT_THAT(screen, Not(HasSubstr("ants-password")));
}

}  // namespace grader::testing

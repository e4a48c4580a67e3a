#include <regex>

#include "base/digest.hpp"
#include "e2e/nats/worker_pool_fixture.hpp"

namespace grader::testing {

TEST_F(RemoteWorkers, AWorkerTakesOnlyItsLanguagesAndTheJuryIsToldWhatIsMissing) {
    start_broker();
    begin(queue_flags());
    start_worker("north", {"--languages", "python3"});
    Visitor ants = as("ants");
    ants.submit("sum", c_sum(""), "a.c");
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
    EXPECT_THAT(as("judge").page("/jury/queue"),
                AllOf(HasSubstr("No worker has C,"), HasSubstr("north"), HasSubstr("Python 3.")));
    EXPECT_EQ(metric("coordinator", "jobs_waiting{priority=\"live\"}"), 1);
    start_worker("south", {"--languages", "c"});
    EXPECT_THAT(verdicts(), ElementsAre("AC", "AC"));
    EXPECT_EQ(metric("north", "jobs_in_vain_total"), 0);
}

TEST_F(RemoteWorkers, AJobWaitsForAWorkerThatAlsoHasItsCheckersLanguage) {
    files.write("contest/sum/output_validator/check.c", "int main() { return 42; }\n");
    start_broker();
    begin(queue_flags());
    start_worker("north", {"--languages", "python3"});
    start_worker("south", {"--languages", "c"});
    Visitor ants = as("ants");
    ants.submit("sum", wrong_sum);
    EXPECT_EQ(ants.judged("double", "print(2 * int(input()))"), "accepted");
    EXPECT_THAT(as("judge").page("/jury/queue"),
                HasSubstr("Jobs wait for a worker that has C and Python 3."));
    EXPECT_EQ(metric("coordinator", "jobs_waiting{priority=\"live\"}"), 1);
    start_worker("both");
    EXPECT_THAT(verdicts(), ElementsAre("AC", "AC"));
}

TEST_F(RemoteWorkers, ALanguageThatFailsItsSelfTestIsNotOffered) {
    start_broker();
    files.write("home/.config/grader/languages/c.yaml", "compile: ['{tool}', --no-such-flag]\n");
    start_worker("north");
    const Finished finished = stop_worker("north");
    EXPECT_THAT(finished.err, HasSubstr("C is broken here"));
    EXPECT_EQ(finished.json().at("languages").as_object().size(), 1);
}

TEST_F(RemoteWorkers, TheJuryIsWarnedWhenWorkersDiffer) {
    start_broker();
    begin(queue_flags());
    start_worker("north");
    files.write("home/.config/grader/languages/c.yaml", "name: Plain C\n");
    start_worker("<south>");
    Visitor judge = as("judge");
    EXPECT_TRUE(eventually(
        [&] { return contains(judge.page("/jury/queue"), "The workers differ in their recipe for c"); }));
    EXPECT_THAT(judge.page("/jury/queue"),
                AllOf(HasSubstr("as above"), HasSubstr("&lt;south&gt;"), Not(HasSubstr("<south>"))));
}

TEST_F(RemoteWorkers, AWorkerFetchesALargeTestOnceAndMendsWhatIsDamaged) {
    constexpr std::size_t size = 200'000'000;
    files.write("contest/sum/data/secret/large.in", "7 8\n" + std::string(size - 4, '\n'));
    files.write("contest/sum/data/secret/large.ans", "15\n");
    start_broker();
    begin({"--queue", queue_url()});
    use_empty_cache();
    const Words python = {"--languages", "python3"};
    start_worker("north", python);
    Visitor ants = as("ants");
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
    EXPECT_GT(metric("north", "fetched_bytes_total"), size);

    stop_worker("north");
    for (const auto& entry : fs::recursive_directory_iterator(files.path("cache"))) {
        if (entry.path().filename() == Digest::of("15\n").hex()) write_file_atomically(entry.path(), "16\n");
    }
    start_worker("north", python);
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
    EXPECT_EQ(metric("north", "fetched_bytes_total"), 3);

    EXPECT_THAT(grader({"cache", "clear"}), ExitsWith(0));
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
}

TEST_F(RemoteWorkers, TrialsRejudgesAndLargeMessagesGoThroughASmallBroker) {
    files.write("small.conf", "max_payload: 16384\njetstream { store_dir: broker }\n");
    start_broker({"-c", "small.conf"});
    begin(queue_flags());
    start_worker("north");
    Visitor ants = as("ants");
    std::string noisy = "// " + std::string(100'000, 'x') + "\n";
    for (int line = 0; line < 400; ++line) noisy += "#error a line of the compiler's output\n";
    EXPECT_EQ(ants.judged("sum", noisy, "a.c"), "compile error");
    ants.send("/trial", {{"problem", "sum"},
                         {"source", "print(input() * 2)"},
                         {"language", "python3"},
                         {"input", "echo"},
                         {"on", "input"}});
    EXPECT_TRUE(eventually([&] { return contains(ants.page("/problems/sum"), "echoecho"); }));
    as("admin").act("/admin/rejudges");
    EXPECT_THAT(verdicts(), ElementsAre("CE", "CE"));
}

TEST_F(RemoteWorkers, MetricsAreInPrometheusFormatAndNotOnThePublicPort) {
    start_broker();
    begin(queue_flags());
    start_worker("north");
    as("ants").judged("sum", right_sum);
    const std::regex line_form(
        R"(# HELP grader_\w+ .+|# TYPE grader_\w+ (gauge|counter)|grader_\w+(\{\w+="\w+"\})? [\d.e+-]+)");
    for (const char* name : {"coordinator", "north"}) {
        EXPECT_EQ(monitor(name, "/health").body, "ok\n");
        const std::string text = monitor(name, "/metrics").body;
        for (const std::string_view line : split_lines(text)) {
            EXPECT_TRUE(std::regex_match(std::string(line), line_form)) << line;
            if (!line.starts_with("# TYPE")) continue;
            EXPECT_THAT(read_file(GRADER_SOURCE_DIR "/docs/commands/worker.md"),
                        HasSubstr("`" + between(line, "grader_", " ")));
        }
        EXPECT_TRUE(eventually([&] { return metric(name, "jobs_finished_total") == 1; }));
    }
    for (const char* path : {"/metrics", "/health"}) EXPECT_EQ(guest().get(path).status, 404);
}

TEST_F(RemoteWorkers, OneMachineHasMetricsToo) {
    begin({"--metrics", "127.0.0.1:0"});
    EXPECT_EQ(monitor("coordinator", "/health").status, 200);
    EXPECT_EQ(metric("coordinator", "slots"), 2);
}

}  // namespace grader::testing

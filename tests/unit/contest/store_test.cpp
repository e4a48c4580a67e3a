#include "contest/database/store.hpp"

#include "base/stored_form.hpp"
#include "contest/database/outputs.hpp"
#include "contest/database/schema.hpp"
#include "jobs/problem_store.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Stores, MigrateAllOrNothingAndKeepACopy) {
    const TestFolder files;
    const fs::path path = files.path("contest.sqlite");
    contest::Database database(path, contest::Database::Mode::create);
    std::vector<std::string_view> scripts = {"CREATE TABLE t (a); INSERT INTO t VALUES (7)"};
    contest::migrate(database, path, scripts);
    scripts.insert(scripts.end(), {"ALTER TABLE t RENAME COLUMN a TO b", "nonsense"});
    EXPECT_THROW(contest::migrate(database, path, scripts), contest::StoreError);
    EXPECT_EQ(contest::schema_version(database, path, 3), 1);
    scripts.pop_back();
    contest::migrate(database, path, scripts);
    EXPECT_EQ(database.value("SELECT b FROM t"), 7);
    EXPECT_EQ(contest::Database(files.path("contest.sqlite.version-1"), contest::Database::Mode::read)
                  .value("SELECT a FROM t"),
              7);
    EXPECT_EQ(fs::status(files.path("contest.sqlite.version-1")).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
    scripts.pop_back();
    EXPECT_THAT(refusal_of([&] { contest::migrate(database, path, scripts); }),
                HasSubstr("has schema version 2"));
}

TEST(Stores, RefuseOtherFiles) {
    const TestFolder files;
    files.write("text/contest.sqlite", std::string(200, 'x'));
    EXPECT_THAT(refusal_of([&] { contest::Store(files.path("text")); }), HasSubstr("not a database"));
    fs::create_directory(files.path("other"));
    contest::Database(files.path("other/contest.sqlite"), contest::Database::Mode::create)
        .run("CREATE TABLE t (a)");
    EXPECT_THAT(refusal_of([&] { contest::Store(files.path("other")); }),
                HasSubstr("is not a database of grader"));
}

TEST(Stores, KeepAnyBytesAndCommitAllOrNothing) {
    const TestFolder files;
    contest::Store store(files.path("state"));
    std::string bytes;
    for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
    contest::Change change{.put = {contest::Team{"t"}, contest::ContestProblem{"p"},
                                   contest::ContestSubmission{1, "t", "p"}, contest::Judging{1, 1}},
                           .files = {{1, {{"a'; --.c", false, bytes}, {"empty", false, ""}}}},
                           .judgements = {{1, {.message = bytes, .score = Rational(1) / 3}}}};
    contest::Change broken = change;
    broken.put.emplace_back(contest::ContestSubmission{2, "no such team", "p"});
    EXPECT_THROW(store.commit(broken), contest::StoreError);
    contest::ContestState state;
    store.load(state);
    EXPECT_TRUE(state.teams.empty());
    store.commit(change);
    EXPECT_EQ(store.files_of(1), change.files[1]);
    EXPECT_EQ(stored_form(store.judgement_of(1).value()), stored_form(change.judgements[1]));
}

TEST(OutputStores, DropTheOldestWhenFullAlsoAfterARestart) {
    const TestFolder files;
    const auto keep = [&](std::string_view run) {
        problem::Judgement judgement{
            .tests = {{.index = 7, .name = "", .output = std::string(40 * KiB, 'x')}}};
        contest::OutputStore(files.path("outputs"), 50 * KiB).take_from(judgement, Digest::of(run));
        EXPECT_FALSE(judgement.tests.front().output);
    };
    keep("first");
    keep("second");
    contest::OutputStore outputs(files.path("outputs"));
    EXPECT_FALSE(outputs.find(Digest::of("first"), 7));
    EXPECT_EQ(outputs.find(Digest::of("second"), 7).value().size(), 40 * KiB);
}

TEST(ProblemStores, KeepAProblemWithoutItsPackage) {
    const TestFolder files;
    files.write("package/extra/map.txt", "a map");
    jobs::StoredProblem given;
    given.problem.tests = {{"secret/1", 0, problem::DataFile(files.write("package/1.in", "1\r\n"), true),
                            problem::DataFile(Blob("2"))}};
    given.problem.tests[0].files = files.path("package/extra");
    given.problem.checkers = {{"check", {{"run", true, "\xff"}}}};
    const std::string digest = jobs::ProblemStore(files.path("shelf")).put(given);
    fs::remove_all(files.path("package"));
    jobs::ProblemStore problem_store(files.path("shelf"));
    const problem::Problem& kept = problem_store.get(digest).problem;
    EXPECT_EQ(kept.tests.at(0).input.read().view(), "1\n");
    EXPECT_EQ(read_file(kept.tests[0].files / "map.txt"), "a map");
    EXPECT_EQ(kept.checkers.at(0).files, given.problem.checkers[0].files);
}

}  // namespace grader::testing

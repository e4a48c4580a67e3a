// This file checks that no damage to the cache leads to a wrong verdict.
#include <fcntl.h>

#include "fault_fixture.hpp"

namespace grader::testing {

class CacheFaults : public FaultTest {
protected:
    /// The test data of "p" is never written to the package, so it exists only in the cache.
    CacheFaults() {
        use_empty_cache();
        plan_tests(0, 3, 100'000);
        files.write("wrong.c", c_sum("if (b == 3) ++a;"));
    }

    std::vector<fs::path> entries() const {
        std::vector<fs::path> paths;
        for (const std::string& name : files_beneath(files.path("cache")))
            paths.push_back(files.path("cache/" + name));
        return paths;
    }

    Bytes cache_size() const { return grader({"cache", "--json"}).json().at("bytes").to_number<Bytes>(); }

    const Words judging = {"judge", "p", "submissions/sum.c", "wrong.c", "--json"};

    static void expect_right_verdicts(const Finished& finished) {
        ASSERT_THAT(finished, ExitsWith(1));
        EXPECT_EQ(finished.submission(0).at("verdict"), "AC");
        EXPECT_THAT(text_of(finished.submission(1).at("message")), HasSubstr(R"(expected "103", got "104")"));
    }
};

TEST_F(CacheFaults, EachEntryMayBeChangedCutShortOrDeleted) {
    expect_right_verdicts(grader(judging));
    ASSERT_GE(entries().size(), 10);
    for (const fs::path& entry : entries()) {
        SCOPED_TRACE(entry);
        const auto damage = [&](const std::function<void()>& change) {
            if (!fs::exists(entry)) return;
            fs::permissions(entry, fs::perms::owner_write, fs::perm_options::add);
            change();
            expect_right_verdicts(grader(judging));
        };
        damage([&] {
            // Bits flip in place and the size stays the same, as on a bad disk. In a test's input, the flip
            // changes a number.
            std::string bytes = read_file(entry);
            bytes.front() ^= 2;
            bytes.back() ^= 2;
            write_all(open_or_throw(AT_FDCWD, entry, O_WRONLY).get(), bytes);
        });
        damage([&] { fs::resize_file(entry, fs::file_size(entry) / 2); });
        damage([&] { fs::remove(entry); });
    }
}

TEST_F(CacheFaults, DeletingItUnderARunningGraderGivesAtWorstAnError) {
    for (int round = 0; round < 8; ++round) {
        const Running running = start(judging);
        sleep_up_to(std::chrono::milliseconds(400));
        std::error_code ignored;
        fs::remove_all(files.path("cache"), ignored);
        const Finished finished = running.wait();
        if (finished.status != 3) {
            expect_right_verdicts(finished);
        } else {
            EXPECT_THAT(finished.out, HasSubstr(files.path("cache")));
        }
    }
    expect_right_verdicts(grader(judging));
}

TEST_F(CacheFaults, TwoGradersShareItWhileEachMakesRoomAndAThirdClearsIt) {
    environment["GRADER_CACHE_LIMIT_MIB"] = "1";
    for (int round = 0; round < 4; ++round) {
        const Running first = start(judging);
        sleep_up_to(std::chrono::milliseconds(100));
        const Running second = start(judging);
        while (round % 2 == 1 && !second.has_ended()) EXPECT_THAT(grader({"cache", "clear"}), ExitsWith(0));
        expect_right_verdicts(first.wait());
        expect_right_verdicts(second.wait());
    }
    expect_nothing_left();
}

TEST_F(CacheFaults, ItKeepsToItsLimit) {
    environment["GRADER_CACHE_LIMIT_MIB"] = "4";
    for (int version = 0; version < 4; ++version) {
        // The tests of the last version exceed the cache's limit by themselves.
        plan_tests(version, version < 3 ? 3 : 12, 500'000);
        EXPECT_EQ(verdict_of_path("p", "submissions/sum.c"), "AC");
        EXPECT_THAT(cache_size(), AllOf(::testing::Gt(1 * MiB), ::testing::Le(4 * MiB)));
    }
    EXPECT_THAT(grader({"cache"}).out, HasSubstr("of at most 4 MiB"));
    environment["GRADER_CACHE_LIMIT_MIB"] = "4G";
    EXPECT_THAT(grader(judging).err, HasSubstr(R"(GRADER_CACHE_LIMIT_MIB: cannot be "4G")"));
}

}  // namespace grader::testing

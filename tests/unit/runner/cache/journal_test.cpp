#include "runner/cache/journal.hpp"

#include <thread>

#include "support/test_folder.hpp"

namespace grader::testing {

class Journals : public ::testing::Test {
protected:
    static Digest key(int number) { return Digest::of(std::to_string(number)); }
    static std::string record(int number) { return "record " + std::to_string(number); }
    void add(int number) const { runner::Journal::add(path, key(number), record(number)); }

    TestFolder files;
    std::string path = files.path("journal");
};

TEST_F(Journals, GiveTheLastRecordOfAKeyEvenIfItCameFromElsewhere) {
    runner::Journal journal(path);
    EXPECT_FALSE(journal.find(key(1)));
    add(1);
    EXPECT_EQ(journal.find(key(1)), record(1));
    runner::Journal::add(path, key(1), "newer");
    EXPECT_EQ(journal.find(key(1)), "newer");
    fs::remove(path);
    add(2);
    EXPECT_FALSE(journal.find(key(1)));
}

TEST_F(Journals, NeverGiveAWrongRecordAndMendThemselves) {
    for (int number = 0; number < 3; ++number) add(number);
    const std::string sound = files.read("journal");
    for (std::size_t place = 0; place < sound.size(); ++place) {
        std::string flipped = sound;
        flipped[place] ^= 1;
        for (const std::string& damaged : {flipped, sound.substr(0, place)}) {
            files.write("journal", damaged);
            runner::Journal journal(path);
            for (int number = 0; number < 3; ++number) {
                if (!journal.find(key(number))) add(number);
                ASSERT_EQ(journal.find(key(number)), record(number)) << "damaged at " << place;
            }
        }
    }
}

TEST_F(Journals, DoNotGrowByRecordsThatAreOutdated) {
    add(1);
    const Bytes of_one = fs::file_size(path);
    for (int round = 0; round < 500; ++round) add(1);
    EXPECT_EQ(runner::Journal(path).find(key(1)), record(1));
    EXPECT_EQ(fs::file_size(path), of_one);
}

TEST_F(Journals, TakeManyWritersAtOnce) {
    constexpr int writers = 4;
    constexpr int each = 200;
    {
        std::vector<std::jthread> threads(writers);
        for (int writer = 0; std::jthread & thread : threads) {
            thread = std::jthread([this, first = each * writer++] {
                for (int number = first; number < first + each; ++number) add(number);
            });
        }
    }
    runner::Journal journal(path);
    for (int number = 0; number < writers * each; ++number)
        ASSERT_EQ(journal.find(key(number)), record(number));
}

}  // namespace grader::testing

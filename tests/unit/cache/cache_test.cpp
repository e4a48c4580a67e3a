#include "cache/cache.hpp"

#include "support/workbench.hpp"

namespace grader::testing {

TEST(Cache, FindsWhatWasStoredAndTakesDamageForAMiss) {
    const Workbench files;
    Cache cache(files.path("cache"));
    const Digest key = Digest::of("key");
    const Blob blob("content");
    EXPECT_FALSE(cache.find_record(key));
    cache.store_record(key, "record");
    cache.store_blob(blob);
    EXPECT_EQ(Cache(files.path("cache")).find_record(key), "record");
    EXPECT_EQ(cache.find_blob(blob.digest()).value().view(), "content");

    for (const std::string& entry : files_beneath(files.path())) {
        std::string bytes = files.read(entry);
        bytes.back() ^= 1;
        files.write(entry, bytes);
    }
    EXPECT_FALSE(cache.find_record(key));
    EXPECT_FALSE(cache.find_blob(blob.digest()));
    cache.store_blob(blob);
    EXPECT_TRUE(cache.find_blob(blob.digest()));
}

TEST(Cache, IsPrivateAndClearsOnlyItsOwnEntries) {
    const Workbench files;
    files.write("notes.txt", "mine");
    Cache cache(files.path());
    cache.store_blob(Blob("content"));
    EXPECT_EQ(cache.usage().blobs, 1);
    EXPECT_EQ(fs::status(entries_of(files.path()).front()).permissions(), fs::perms::owner_all);
    cache.clear();
    EXPECT_THAT(files_beneath(files.path()), ElementsAre("notes.txt"));
}

TEST(Cache, GoesOnWithoutAFolderThatCannotBeMade) {
    const Workbench files;
    Cache cache(files.write("file", "") / "cache");
    cache.store_record(Digest::of("key"), "record");
    EXPECT_FALSE(cache.find_record(Digest::of("key")));
}

}  // namespace grader::testing

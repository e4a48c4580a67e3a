#include "runner/cache/cache.hpp"

#include <fcntl.h>

#include <thread>

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Cache, FindsWhatWasStoredAndTakesDamageForAMiss) {
    const TestFolder files;
    runner::Cache cache(files.path("cache"));
    const runner::RecordKey key{Digest::of("family"), Digest::of("key")};
    const Blob blob("content");
    EXPECT_FALSE(cache.find_record(key));
    cache.store_record(key, "record");
    cache.store_blob(blob);
    EXPECT_EQ(runner::Cache(files.path("cache")).find_record(key), "record");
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

TEST(Cache, RemembersALargeFilesDigestOnlyWhileItIsSureToBeTheSame) {
    const TestFolder files;
    runner::Cache cache(files.path("cache"));
    std::string content(1 * MiB, 'a');
    const fs::path path = files.write("large", content);
    EXPECT_FALSE(FileStamp::if_stable(open_or_throw(AT_FDCWD, path, O_RDONLY).get()));
    std::this_thread::sleep_for(std::chrono::milliseconds(1100));
    if (!Blob::refer_to(path).stamp()) GTEST_SKIP() << "this file system's times are not relied on";
    EXPECT_EQ(cache.digest_of(Blob::refer_to(path)), Digest::of(content));
    EXPECT_EQ(cache.usage().records, 1);
    const Blob remembered = Blob::refer_to(path);
    EXPECT_EQ(cache.digest_of(remembered), Digest::of(content));

    // The changed file keeps its inode, its size and its modification time.
    const auto written = fs::last_write_time(path);
    content.front() = 'b';
    write_all(open_or_throw(AT_FDCWD, path, O_WRONLY).get(), content);
    fs::last_write_time(path, written);
    EXPECT_EQ(cache.digest_of(Blob::refer_to(path)), Digest::of(content));
    EXPECT_THAT([&] { remembered.view(); }, ::testing::ThrowsMessage<std::runtime_error>(
                                                HasSubstr("large was changed while it was in use")));
}

TEST(Cache, IsPrivateAndClearsOnlyItsOwnEntries) {
    const TestFolder files;
    files.write("notes.txt", "mine");
    runner::Cache cache(files.path());
    cache.store_blob(Blob("content"));
    EXPECT_EQ(cache.usage().blobs, 1);
    EXPECT_EQ(fs::status(entries_of(files.path()).front()).permissions(), fs::perms::owner_all);
    cache.clear();
    EXPECT_THAT(files_beneath(files.path()), ElementsAre("notes.txt"));
}

TEST(Cache, GoesOnWithoutAFolderThatCannotBeMade) {
    const TestFolder files;
    runner::Cache cache(files.write("file", "") / "cache");
    cache.store_record({}, "record");
    EXPECT_FALSE(cache.find_record({}));
}

}  // namespace grader::testing

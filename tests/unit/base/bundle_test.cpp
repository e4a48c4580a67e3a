#include "base/bundle.hpp"

#include "base/blob.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Bundle, IsTheSameInAnyOrderAndComesBackWhole) {
    const Files files = {{"a", true, std::string("x\0y", 3)}, {"b/c", false, ""}};
    EXPECT_EQ(pack({files[1], files[0]}), pack(files));
    EXPECT_EQ(unpack(pack(files)), files);

    const Fd file = Blob(pack(files)).open();
    const std::vector<BundleEntry> entries = list_bundle(file.get());
    ASSERT_EQ(entries.size(), 2);
    EXPECT_EQ(read_at(file.get(), entries[0].offset, entries[0].size), files[0].content);
    EXPECT_EQ(entries[1].name, "b/c");
}

TEST(Bundle, RefusesPathsThatLeaveItAndDamage) {
    for (const char* name : {"../up", "/root", "a//b", "a/./b", ""})
        EXPECT_THROW(unpack(pack({{name, false, ""}})), wire::Malformed) << name;
    const std::string whole = pack({{"name", false, "content"}});
    for (std::size_t size = 1; size < whole.size(); ++size) {
        EXPECT_THROW(unpack(whole.substr(0, size)), wire::Malformed);
        EXPECT_THROW(list_bundle(Blob(whole.substr(0, size)).open().get()), wire::Malformed);
    }
}

TEST(Digest, IsBlake2bAndKeepsPartsApart) {
    EXPECT_EQ(Digest::of("").hex(), "0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8");
    EXPECT_TRUE(Digest::from_hex(Digest::of("x").hex()) == Digest::of("x"));
    EXPECT_TRUE(Digest::of_parts(std::string("ab"), std::string("c")) !=
                Digest::of_parts(std::string("a"), std::string("bc")));
}

TEST(Blob, IsASnapshotOfItsFile) {
    const TestFolder files;
    const std::string before(1'000'000, 'a');
    const Blob blob = Blob::read(files.write("data", before));
    fs::resize_file(files.path("data"), 1);
    EXPECT_EQ(blob.view(), before);
    EXPECT_EQ(read_all(blob.open().get()), before);
    EXPECT_EQ(read_all(blob.open().get()), before);
}

}  // namespace grader::testing

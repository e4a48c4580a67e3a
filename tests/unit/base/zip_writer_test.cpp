#include "base/zip_writer.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(ZipWriters, MarkANameAsUtf8IfItIs) {
    for (const auto& [name, is_utf8] :
         {std::pair<std::string, bool>{"größe.py", true}, {"猫/a.c", true}, {"gr\xF6n.py", false}}) {
        ZipWriter zip;
        zip.add(name, "", false);
        const std::string bytes(zip.finish().view());
        // Bit 11 of the flags marks a name as UTF-8. The local header and the central directory both have the
        // flags.
        const std::size_t directory = bytes.find("PK\x01\x02");
        for (const std::size_t flags : {std::size_t{6}, directory + 8})
            EXPECT_EQ((bytes.at(flags + 1) & 0x08) != 0, is_utf8) << name;
        EXPECT_EQ(bytes.substr(directory + 46, name.size()), name);
    }
}

}  // namespace grader::testing

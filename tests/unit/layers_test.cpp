// A folder of grader/ may include only itself and the folders in the rows above its own.
#include <map>

#include "base/text.hpp"
#include "support/workbench.hpp"

namespace grader::testing {

TEST(Layers, IncludeOnlyWhatIsAbove) {
    const std::vector<std::string> rows = {"base",
                                           "model sandbox cache compare roster",
                                           "exec package contest",
                                           "language store http",
                                           "judge",
                                           "report queue",
                                           "statement similarity setup client fleet",
                                           "authoring",
                                           "workshop classroom service",
                                           "web api",
                                           "cli",
                                           "manual"};
    std::map<std::string, std::size_t> row_of;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (const std::string& layer : split_words(rows[row])) row_of[layer] = row;
    }
    const fs::path root = GRADER_SOURCE_DIR "/grader";
    std::size_t includes = 0;
    for (const std::string& file : files_beneath(root)) {
        const bool is_for_setters =
            file.starts_with("workshop/kit/") || file.starts_with("workshop/templates/");
        if (!file.ends_with("pp") || is_for_setters) continue;
        const std::string layer = split(file, '/').front();
        ASSERT_TRUE(row_of.contains(layer)) << layer << " is in no row";
        for (const std::string& line : split(read_file(root / file), '\n')) {
            if (!line.starts_with("#include \"")) continue;
            const std::string used = split(split(line, '"')[1], '/').front();
            EXPECT_TRUE(used == layer || row_of.at(used) < row_of.at(layer)) << file << ": " << line;
            ++includes;
        }
    }
    EXPECT_GT(includes, 100);
}

}  // namespace grader::testing

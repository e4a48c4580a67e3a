#include "package/plain_folder.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "package/test_tree.hpp"

namespace grader {

void read_plain_folder(Package& package, Diagnostics& diagnostics) {
    struct Pair {
        std::string input;
        std::string answer;
    };
    std::map<std::string, Pair, decltype(&natural_less)> pairs(natural_less);
    const std::vector<std::string> files = files_beneath(package.data, is_tools_folder);
    for (const std::string& file : files) {
        const std::string ending = ascii_lower(fs::path(file).extension().native());
        if (file.starts_with("submissions/") || (ending != ".in" && ending != ".ans" && ending != ".out"))
            continue;
        Pair& pair = pairs[file.substr(0, file.size() - ending.size())];
        if (ending == ".in") pair.input = file;
        if (ending == ".ans" || (ending == ".out" && pair.answer.empty())) pair.answer = file;
    }
    std::vector<TestFiles> tests;
    for (const auto& [name, pair] : pairs) {
        if (pair.input.empty()) {
            // A compiler's default output is no answer.
            if (fs::path(pair.answer).filename() == "a.out") continue;
            diagnostics.warning(package.data / pair.answer, 0, "has no input beside it, so it is not a test",
                                "add " + fs::path(name).filename().string() + ".in, or remove it");
            continue;
        }
        tests.push_back({name, pair.input, pair.answer});
    }
    build_test_tree(package, tests, {files.begin(), files.end()}, diagnostics);
}

}  // namespace grader

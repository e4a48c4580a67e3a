#include "runner/language/stub_module.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

/// Holds a module that a stub imports, and the names that the stub takes from it.
struct StubImport {
    std::string module;
    std::set<std::string> names{};
};

/// Returns the imports in their order. After "from m import *", any word of the stub may be a name from m.
std::vector<StubImport> imports_of_stub(std::string_view stub) {
    const std::vector<std::string_view> all = code_tokens(stub, CommentStyle::python);
    std::map<std::string_view, std::set<std::string>> members;
    for (std::size_t at = 0; at + 2 < all.size(); ++at) {
        if (all[at + 1] == ".") members[all[at]].emplace(all[at + 2]);
    }
    std::vector<StubImport> imports;
    for (const std::string_view line : split_lines(stub)) {
        const std::vector<std::string_view> words = code_tokens(line, CommentStyle::python);
        if (words.size() > 3 && words[0] == "from" && words[2] == "import") {
            const auto& names = words[3] == "*" || words.back() == "(" ? all : words;
            imports.push_back({std::string(words[1]), {names.begin(), names.end()}});
        }
        for (std::size_t at = 1; at < words.size() && words[0] == "import"; ++at) {
            const bool has_alias = at + 2 < words.size() && words[at + 1] == "as";
            if (at == 1 || words[at - 1] == ",")
                imports.push_back({std::string(words[at]), members[words[has_alias ? at + 2 : at]]});
        }
    }
    return imports;
}

std::set<std::string> top_level_definitions(std::string_view source) {
    std::set<std::string> names;
    for (const std::string_view line : split_lines(source)) {
        if (!line.starts_with("def ") && !line.starts_with("class ")) continue;
        const std::vector<std::string_view> words = code_tokens(line, CommentStyle::python);
        if (words.size() > 1) names.emplace(words[1]);
    }
    return names;
}

}  // namespace

Submission named_for_stub(Submission submission, const Recipe& recipe, const Files& included) {
    const auto is_source = [&](const File& file) { return recipe.is_source(file.name); };
    const auto stub = std::ranges::find_first_of(included, recipe.default_entry_points, {}, &File::name);
    if (!recipe.python_packages || stub == included.end() ||
        std::ranges::count_if(submission.files, is_source) != 1)
        return submission;
    File& own = *std::ranges::find_if(submission.files, is_source);
    const std::set<std::string> defined = top_level_definitions(decode_unicode(own.content));
    std::string wanted;
    for (const auto& [module, names] : imports_of_stub(decode_unicode(stub->content))) {
        if (module == std::filesystem::path(own.name).stem()) return submission;
        // The last import that fits wins, because a stub imports the standard library first, and the
        // submission may define a name such as "gcd" too.
        if (find_file(included, module + ".py") == nullptr &&
            std::ranges::any_of(names, [&](const std::string& name) { return defined.contains(name); }))
            wanted = folder_of_file(own.name) + module + ".py";
    }
    if (wanted.empty()) return submission;
    if (submission.own_file == own.name) submission.own_file = wanted;
    if (submission.entry_point == own.name) submission.entry_point.clear();
    own.name = wanted;
    return submission;
}

}  // namespace grader::runner

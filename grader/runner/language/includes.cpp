#include "runner/language/includes.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/parts.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {

std::set<std::string> included_names(const Files& files, const Recipe& recipe) {
    std::set<std::string> names;
    for (const File& file : files) {
        if (recipe.headers.empty() || !recipe.is_source_or_header(file.name)) continue;
        const std::vector<std::string_view> tokens = code_tokens(file.content);
        for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
            if (tokens[at] != "#" || tokens[at + 1] != "include") continue;
            std::string_view rest(tokens[at + 1].end(), std::string_view(file.content).end());
            rest = trim(rest.substr(0, rest.find('\n')));
            if (rest.empty()) continue;
            const std::string name =
                file_name_of(std::string(rest.substr(1, rest.find_first_of("\">", 1) - 1)));
            if (name != file_name_of(file.name)) names.insert(name);
        }
    }
    return names;
}

Words folders_with_code(const Files& files, const std::string& start, const Recipe& recipe) {
    // More folders would only come from a submission that is made to overflow the compiler's command line.
    constexpr std::size_t max_folders = 64;
    std::set<std::string> found;
    for (const File& file : files) {
        if (!recipe.is_source_or_header(file.name)) continue;
        for (const std::string& folder : folders_above(file.name)) found.insert(folder);
    }
    found.erase("");
    Words folders(found.begin(), found.end());
    std::ranges::stable_sort(folders, {}, [&](const std::string& folder) {
        const auto shared = std::ranges::mismatch(folder, start).in1 - folder.begin();
        return std::pair(is_put_aside(folder), -std::count(folder.begin(), folder.begin() + shared, '/'));
    });
    folders.resize(std::min(folders.size(), max_folders));
    for (std::string& folder : folders) folder = "./" + folder.substr(0, folder.size() - 1);
    return folders;
}

void make_module_imports_relative(Files& files, const Recipe& recipe) {
    const auto is_manifest = [](const File& file) { return file_name_of(file.name) == "go.mod"; };
    const auto manifest = std::ranges::find_if(files, is_manifest);
    if (manifest == files.end() || !recipe.is_source("a.go")) return;
    const Words words = split_words(decode_text(manifest->content));
    const auto keyword = std::ranges::find(words, "module");
    if (words.end() - keyword < 2) return;
    const fs::path root = "/" + folder_of_file(manifest->name);
    for (File& file : files) {
        if (!recipe.is_source(file.name)) continue;
        // Go's imports come before every declaration.
        std::size_t end = file.content.size();
        for (const char* declaration : {"\nfunc", "\nvar", "\nconst", "\ntype"})
            end = std::min(end, file.content.find(declaration));
        const std::string way_up = root.lexically_relative("/" + folder_of_file(file.name));
        file.content.replace(
            0, end, replace_all(file.content.substr(0, end), '"' + keyword[1] + '/', '"' + way_up + '/'));
    }
}

}  // namespace grader::runner

#include "course/selection/file_kinds.hpp"

#include <algorithm>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/notebook.hpp"

namespace grader::course {
namespace {

bool has_ending_in(const std::string& name, std::string_view endings) {
    const std::string ending = ascii_lower(fs::path(name).extension().native());
    return !ending.empty() && contains(endings, " " + ending + " ");
}

bool is_compressed_tar(const std::string& name) {
    return has_ending_in(name, " .gz .bz2 .xz .zst ") && has_ending_in(fs::path(name).stem(), " .tar ");
}

}  // namespace

FileKinds::FileKinds(const std::vector<runner::Recipe>& recipes, const std::string& preferred) {
    Words codes;
    for (const runner::Recipe& recipe : recipes) {
        codes.push_back(recipe.code);
        if (recipe.code == preferred) recipes_.insert(recipes_.begin(), &recipe);
        if (recipe.detected) recipes_.push_back(&recipe);
    }
    if (!preferred.empty() && std::ranges::count(codes, preferred) == 0)
        throw InputError("--language", "cannot be " + in_quotes(preferred), suggestion(preferred, codes));
}

const runner::Recipe* FileKinds::language_of(const std::string& name) const {
    const std::string source = runner::script_name_of(name);
    const auto found = std::ranges::find_if(
        recipes_, [&](const runner::Recipe* recipe) { return recipe->is_source(source); });
    return found == recipes_.end() ? nullptr : *found;
}

FileKind FileKinds::of(const std::string& name) const {
    if (has_archive_ending(name)) return FileKind::archive;
    if (runner::is_notebook(name)) return FileKind::source;
    if (std::ranges::any_of(recipes_,
                            [&](const runner::Recipe* recipe) { return recipe->is_source_or_header(name); }))
        return FileKind::source;
    // Any file but a document or a binary may be read by the build or the program, as a Makefile or a word
    // list is.
    return has_ending_in(name, " .pdf .doc .docx .odt .rtf .pages .ppt .pptx .exe .pdb .ilk .obj .mp4 .mov ")
               ? FileKind::stray
               : FileKind::data;
}

bool has_archive_ending(const std::string& name) {
    return has_ending_in(name, " .zip .tar .tgz .tbz2 .txz .7z .rar ") || is_compressed_tar(name);
}

std::string stem_of_upload(std::string_view name) {
    if (name.size() > 2 && name.starts_with('#') && name.ends_with('#'))
        name = name.substr(1, name.size() - 2);
    fs::path path = name;
    const bool is_double =
        is_compressed_tar(path) || (has_ending_in(path, " .bak .orig .swp .save .txt ") &&
                                    has_ending_in(path.stem(), " .c .cc .cpp .java .js .py "));
    return (is_double ? path.stem() : path).stem();
}

bool is_generated_folder(std::string_view name) {
    return name == "node_modules" || name == "site-packages" || name == "CMakeFiles" ||
           name == "__pycache__" || name == "venv" || name == "_deps" || name.starts_with("cmake-build-");
}

}  // namespace grader::course

// What a file in a hand-in is, by its name.
#pragma once

#include "runner/language/recipe.hpp"

namespace grader::course {

/// `data` is what a build or a program may read. A `stray` file, such as a document, is read only if a source
/// names it.
enum class FileKind { stray, data, source, archive };

class FileKinds {
public:
    /// `preferred` is the code of the language to take where several know an ending; it may be empty.
    FileKinds(const std::vector<runner::Recipe>& recipes, const std::string& preferred);

    FileKind of(const std::string& name) const;
    /// Null for a header, and for anything else that is no source.
    const runner::Recipe* language_of(const std::string& name) const;

private:
    std::vector<const runner::Recipe*> recipes_;
};

bool has_archive_ending(const std::string& name);

/// Without its ending, which for an archive may be double, and without an editor's marks for a backup.
std::string stem_of_upload(std::string_view name);

/// Whether a folder of this name holds what a tool made or fetched, and nothing that a student wrote.
bool is_generated_folder(std::string_view name);

}  // namespace grader::course

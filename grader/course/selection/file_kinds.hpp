// This file classifies the files of a hand-in by their names.
#pragma once

#include "runner/language/recipe.hpp"

namespace grader::course {

/// A build or a program may read a `data` file. A `stray` file, such as a document, is read only if the
/// source code mentions its name.
enum class FileKind { stray, data, source, archive };

class FileKinds {
public:
    /// `preferred` is the code of the language to take if several languages use the same file extension. It
    /// may be empty.
    FileKinds(const std::vector<runner::Recipe>& recipes, const std::string& preferred);

    FileKind of(const std::string& name) const;
    /// Returns null for a header, and for any other file that is not a source.
    const runner::Recipe* language_of(const std::string& name) const;

private:
    std::vector<const runner::Recipe*> recipes_;
};

bool has_archive_ending(const std::string& name);

/// Returns a name without its extension, and without the marks of an editor's backup. Both parts of an
/// extension like ".tar.gz" are removed.
std::string stem_of_upload(std::string_view name);

/// Returns whether a folder of this name holds only what a tool made or fetched.
bool is_generated_folder(std::string_view name);

}  // namespace grader::course

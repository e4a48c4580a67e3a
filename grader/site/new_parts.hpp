// This file writes the first files of a site, a course, an assignment or a contest, and changes single keys
// in them.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::site {

/// Returns the text with a key of the top level set to `value`, which is YAML. Comments and other keys stay
/// as they are. Throws InputError if the file's layout does not allow that.
std::string with_key(const std::string& text, const fs::path& path, const std::string& key,
                     const std::string& value);
/// Returns the text with an item added to the list under a key of the top level. Throws like with_key().
std::string with_item(const std::string& text, const fs::path& path, const std::string& key,
                      const std::string& item);

/// Writes a file, and waits until it is on the disk.
void write_durably(const fs::path& path, std::string_view content);

/// These functions return the names of the files that they wrote. They throw InputError unless the folder is
/// new or empty.
Words new_site(const fs::path& folder);
Words new_course(const fs::path& folder, const std::string& name, const std::string& time_zone);
/// The contest has no problems, no start and no teams of its own.
Words new_site_contest(const fs::path& folder, const std::string& name, const std::string& time_zone,
                       const std::string& duration, bool has_scores);

}  // namespace grader::site

// This file compares and orders names in any writing system. A byte that is not UTF-8 counts as the text
// \xNN.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

bool is_all_ascii(std::string_view text);
/// Returns the text in lower case and without accents. Latin letters such as "ø" are spelt in ASCII.
std::string without_accents(std::string_view utf8);
/// Returns the text in NFC. File names from a Mac are decomposed, and would otherwise differ from typed
/// names.
std::string composed(std::string_view utf8);
/// Applies NFKC case folding, so that texts can be compared regardless of case.
std::string folded(std::string_view utf8);
/// Returns whether a reader may take one name for the other, as with "Ants" spelt with a Latin and with a
/// Cyrillic "A".
bool look_alike(std::string_view left, std::string_view right);
/// Returns whether the text has characters that show nothing, or spaces at an end or in a row. The joiners
/// that some writing systems and emoji need between their own characters are allowed.
bool has_invisible_parts(std::string_view utf8);
/// Returns the sequences of letters and digits, case-folded, and without accents and apostrophes. "O'Neil,
/// Zoë" gives "oneil" and "zoe".
std::vector<std::string> plain_words(std::string_view utf8);
/// Returns a collation key, whose byte order is the order in which people sort text, with "2" before "10".
/// This function is thread-safe.
std::string sort_key(std::string_view utf8);

/// Returns a language's own name for itself, such as "Deutsch" for "de". An unknown code is returned as it
/// is.
std::string language_name(const std::string& code);

/// Returns the entry names of one archive or folder in UTF-8 and NFC. Path components that are not UTF-8 are
/// all read in one legacy encoding, which is guessed from those components together. If different names would
/// become equal, the later name gets "~2".
std::vector<std::string> decode_file_names(const std::vector<std::string>& raw);

}  // namespace grader

// Comparing and ordering names in any script. Bytes that are not UTF-8 count as \xNN.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// In NFC. Macs decompose names.
std::string composed(std::string_view utf8);
/// NFKC case folding, for equality regardless of case.
std::string folded(std::string_view utf8);
/// Whether a reader may take one name for the other, such as "Ants" with a Latin and with a Cyrillic "A".
bool look_alike(std::string_view left, std::string_view right);
/// Whether it has characters that show nothing, or spaces at an end or in a row. The joiners that scripts and
/// emoji need between their own characters are allowed.
bool has_invisible_parts(std::string_view utf8);
/// The runs of letters and digits, folded, without accents and apostrophes: "O'Neil, Zoë" has "oneil", "zoe".
std::vector<std::string> plain_words(std::string_view utf8);
/// Bytes that compare as people order text, with "2" before "10". Thread-safe.
std::string sort_key(std::string_view utf8);

/// The entry names of one archive or folder, as NFC UTF-8. Parts that are not UTF-8 are read in one legacy
/// encoding, guessed from all of them. Where different names would become equal, the later gets "~2".
std::vector<std::string> decode_file_names(const std::vector<std::string>& raw);

}  // namespace grader

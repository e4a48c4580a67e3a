// This file encodes and decodes Base64.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// Encodes with the standard alphabet, and with padding.
std::string base64(std::string_view bytes);
/// Decodes `text` and ignores its line ends. Returns nothing if the rest is not standard, padded Base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace grader

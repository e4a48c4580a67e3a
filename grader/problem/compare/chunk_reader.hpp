// A text of any size, read a piece at a time, so that comparing needs little memory.
#pragma once

#include <string>
#include <string_view>

#include "base/blob.hpp"

namespace grader::problem {

/// Each piece ends where a token or the text ends. One is longer than `size` only where it has to be.
class ChunkReader {
public:
    ChunkReader(const Blob& text, Bytes start, std::size_t size) : text_(text), start_(start), size_(size) {}

    /// False at the end of the text.
    bool advance();
    std::string_view current() const { return current_; }
    /// Where the current piece lies in the text.
    Bytes start() const { return start_; }

private:
    const Blob& text_;
    Bytes start_;
    std::size_t size_;
    std::string buffer_;
    std::string_view current_;
};

/// Where the last token ends that both texts have whole, with all before it the same to the byte. Nothing if
/// they are the same throughout.
std::optional<Bytes> end_of_common_start(const Blob& left, const Blob& right, std::size_t piece_size);

}  // namespace grader::problem

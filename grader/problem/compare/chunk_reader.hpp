// This file reads a text of any size a piece at a time, so that comparing needs little memory.
#pragma once

#include <string>
#include <string_view>

#include "base/blob.hpp"

namespace grader::problem {

/// Splits a text into pieces that each end at the end of a token or of the text. A piece is longer than
/// `size` only if its first token needs that.
class ChunkReader {
public:
    ChunkReader(const Blob& text, Bytes start, std::size_t size) : text_(text), start_(start), size_(size) {}

    /// Moves to the next piece. Returns false at the end of the text.
    bool advance();
    std::string_view current() const { return current_; }
    /// Returns the offset of the current piece in the text.
    Bytes start() const { return start_; }

private:
    const Blob& text_;
    Bytes start_;
    std::size_t size_;
    std::string buffer_;
    std::string_view current_;
};

/// Returns the offset just after the last whole token in the texts' common prefix. Returns nothing if the
/// texts are identical.
std::optional<Bytes> end_of_common_start(const Blob& left, const Blob& right, std::size_t piece_size);

}  // namespace grader::problem

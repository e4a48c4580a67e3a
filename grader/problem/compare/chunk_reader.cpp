#include "problem/compare/chunk_reader.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::problem {
namespace {

/// Returns the position of the last white space that follows a token, or 0 if there is none.
std::size_t last_token_end(std::string_view text) {
    std::size_t place = text.empty() ? 0 : text.size() - 1;
    while (place > 0 && (!is_space(text[place]) || is_space(text[place - 1]))) --place;
    return place;
}

Bytes last_token_end_before(const Blob& text, Bytes end, std::size_t piece_size) {
    std::string buffer;
    while (end > 1) {
        const Bytes start = end - std::min<Bytes>(end, piece_size + 1);
        if (const std::size_t place = last_token_end(text.piece(start, end - start, buffer)))
            return start + place;
        end = start + 1;
    }
    return 0;
}

}  // namespace

bool ChunkReader::advance() {
    start_ += current_.size();
    for (std::size_t size = size_;; size *= 2) {
        current_ = text_.piece(start_, size, buffer_);
        if (start_ + current_.size() == text_.size()) return !current_.empty();
        current_ = current_.substr(0, last_token_end(current_));
        if (!current_.empty()) return true;
    }
}

std::optional<Bytes> end_of_common_start(const Blob& left, const Blob& right, std::size_t piece_size) {
    std::string left_buffer;
    std::string right_buffer;
    for (Bytes start = 0;; start += piece_size) {
        const std::string_view one = left.piece(start, piece_size, left_buffer);
        const std::string_view other = right.piece(start, piece_size, right_buffer);
        if (one != other) {
            const auto same = static_cast<Bytes>(std::ranges::mismatch(one, other).in1 - one.begin());
            return last_token_end_before(left, start + same, piece_size);
        }
        if (one.size() < piece_size) return std::nullopt;
    }
}

}  // namespace grader::problem

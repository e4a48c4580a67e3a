#include "board.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

#include "widest_vectors.hpp"

namespace curling {
namespace {

/// Holds the two bits of each cell of a row, where 0 is vacant, 1 a block, 2 the start and 3 the goal.
struct RowBits {
    Row low = 0;
    Row high = 0;
};

/// Reads rows of one width. Reading a board token by token would take longer than solving it, so a row of
/// single digits with single spaces between them is read eight characters at a time.
class RowReader {
public:
    RowReader(reference::TokenReader& reader, int width)
        : reader_(reader), width_(width), length_(2 * static_cast<std::size_t>(width) - 1) {
        for (std::size_t i = 0; i < words && 8 * i < length_; ++i) {
            const std::size_t beyond_row = 8 * (i + 1) - std::min(8 * (i + 1), length_);
            in_row_[i] = ~Word{0} >> 8 * beyond_row;
        }
    }

    RowBits read() {
        const std::string_view text = reader_.peek();
        if (std::endian::native != std::endian::little || text.size() < 8 * words) return read_tokens();
        const Word changed = difference_from_zeros(text);
        if ((changed & ~(3 * lowest_bits)) != 0 || !reference::is_space(text[length_])) return read_tokens();
        reader_.skip(length_);
        return {.low = gather(text, 0), .high = (changed & 2 * lowest_bits) != 0 ? gather(text, 1) : 0};
    }

private:
    /// A word holds the text of four cells, with the first character in the lowest byte.
    using Word = std::uint64_t;
    static constexpr std::size_t words = 5;
    static_assert(4 * words == max_side && 8 * words <= reference::TokenReader::lookahead);
    static constexpr Word lowest_bits = 0x0001'0001'0001'0001;

    static Word word(std::string_view text, std::size_t index) {
        Word value = 0;
        std::memcpy(&value, &text[8 * index], sizeof value);
        return value;
    }

    /// Returns the bits in which any word of the row differs from "0 0 0 0 ".
    Word difference_from_zeros(std::string_view text) const {
        constexpr Word zeros = (' ' << 8 | '0') * lowest_bits;
        Word changed = 0;
#pragma GCC unroll 5
        for (std::size_t i = 0; i < words; ++i) changed |= (word(text, i) ^ zeros) & in_row_[i];
        return changed;
    }

    /// Collects bit number `bit` of each digit into a row.
    Row gather(std::string_view text, int bit) const {
        // Each digit has a 16-bit lane, and word i puts its bit at position 4 i of each lane. The
        // multiplication adds lane j, shifted left by j, to the top lane, which has room for the bits of four
        // words.
        const auto spread = [&](std::size_t i) { return word(text, i) >> bit & lowest_bits; };
        const auto merge_lanes = [](Word lanes) {
            return static_cast<Row>(lanes * 0x0001'0002'0004'0008 >> 48);
        };
        const Row row = merge_lanes(spread(0) | spread(1) << 4 | spread(2) << 8 | spread(3) << 12) |
                        merge_lanes(spread(4)) << 16;
        return row & ((1U << width_) - 1);
    }

    RowBits read_tokens() {
        RowBits bits;
        for (int column = 0; column < width_; ++column) {
            const auto content = static_cast<Row>(reader_.read("a cell", 0, 3));
            bits.low |= (content & 1) << column;
            bits.high |= (content >> 1) << column;
        }
        return bits;
    }

    reference::TokenReader& reader_;
    int width_;
    std::size_t length_;
    /// These masks select the bytes of each word that belong to the row.
    std::array<Word, words> in_row_{};
};

/// Sets `place` to the cell that is `marked` in this row, if there is one. Throws if the board has a second
/// start or goal.
void place_once(std::optional<Cell>& place, int row, Row marked, const char* name,
                const reference::TokenReader& reader) {
    if (marked == 0) return;
    if (place || (marked & (marked - 1)) != 0) reader.fail(std::string("the board has a second ") + name);
    place = Cell{row, std::countr_zero(marked)};
}

}  // namespace

WITH_WIDEST_VECTORS std::optional<Board> read_board(reference::TokenReader& reader) {
    const int width = reader.read("a width or the end marker", 0, max_side);
    if (width == 0) {
        reader.read("the rest of the end marker", 0, 0);
        return std::nullopt;
    }
    if (width == 1) reader.fail("expected a width (2 to " + std::to_string(max_side) + "), found \"1\"");
    const int height = reader.read("a height", 1, max_side);

    Board board;
    RowReader rows(reader, width);
    std::optional<Cell> start;
    std::optional<Cell> goal;
    for (int row = 0; row < height; ++row) {
        const auto [low, high] = rows.read();
        board.blocks[row] = low & ~high;
        board.vacant[row] = ~board.blocks[row] & ((1U << width) - 1);
        if (high == 0) continue;
        place_once(start, row, high & ~low, "start (2)", reader);
        place_once(goal, row, high & low, "goal (3)", reader);
    }
    if (!start) reader.fail("the board that ends here has no start (2)");
    if (!goal) reader.fail("the board that ends here has no goal (3)");
    board.start = *start;
    board.goal = *goal;
    return board;
}

}  // namespace curling

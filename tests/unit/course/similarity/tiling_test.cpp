#include "course/similarity/tiling.hpp"

#include <random>

#include "classes.hpp"
#include "course/similarity/fingerprints.hpp"

namespace grader::testing {
namespace {

/// Returns one token for each letter. A capital starts a unit.
std::vector<course::NormalToken> tokens_spelling(std::string_view letters) {
    std::vector<course::NormalToken> tokens;
    for (const char letter : letters)
        tokens.push_back(
            {.symbol = static_cast<std::uint32_t>(letter), .starts_unit = tokens.empty() || letter < 'a'});
    return tokens;
}

}  // namespace

TEST(Tiling, TakesTheLongestFirstAndKeepsWhatIsLeftOfTheOthers) {
    EXPECT_THAT(course::tiles_of(tokens_spelling("abcdefghijklmnopqrstuvwxyz"),
                                 tokens_spelling("abcdefghijklm|klmnopqrstuvwxyz")),
                ElementsAre(course::Tile{0, 0, 10}, course::Tile{10, 14, 16}));
}

TEST(Tiling, JoinsUnitsThatFollowEachOtherInBoth) {
    EXPECT_THAT(course::tiles_of(tokens_spelling("AbcdefGhijklMnopqrstuv"),
                                 tokens_spelling("MnopqrstuvAbcdefGhijkl")),
                ElementsAre(course::Tile{0, 10, 12}, course::Tile{12, 0, 10}));
}

TEST(Tiling, IsExactAndNeverOverlapsInRepetitiveTokens) {
    std::mt19937 random(1);
    const auto random_tokens = [&] {
        std::string letters;
        while (letters.size() < 300) letters += random() % 40 == 0 ? 'A' : random() % 4 == 0 ? 'b' : 'a';
        return tokens_spelling(letters);
    };
    for (int round = 0; round < 50; ++round) {
        std::vector<course::NormalToken> first = random_tokens();
        std::vector<course::NormalToken> second = random_tokens();
        const std::vector<course::Tile> tiles = course::tiles_of(first, second);
        ASSERT_THAT(tiles, Not(IsEmpty()));
        for (const course::Tile& tile : tiles) {
            EXPECT_GE(tile.length, course::gram_length);
            for (std::size_t step = 0; step < tile.length; ++step) {
                ASSERT_EQ(std::exchange(first.at(tile.first + step).symbol, 1),
                          std::exchange(second.at(tile.second + step).symbol, 2));
            }
        }
    }
}

}  // namespace grader::testing

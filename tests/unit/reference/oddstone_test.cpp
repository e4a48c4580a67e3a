// These tests run the search for the heavy stone against a simulated balance, which checks that each weighing
// is legal. They also check that the number of weighings stays within the budget.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "oddstone/solver.hpp"

namespace {

void expect_stone_found(int stones, int heavy, int budget) {
    int weighings = 0;
    const auto balance = [&](const oddstone::Weighing& pans) {
        ++weighings;
        EXPECT_GE(std::min({pans.left, pans.right, pans.count}), 1);
        EXPECT_LE(std::max(pans.left, pans.right) + pans.count - 1, stones);
        EXPECT_GE(std::abs(pans.left - pans.right), pans.count);
        const auto holds_heavy = [&](int first) { return heavy >= first && heavy - first < pans.count; };
        if (holds_heavy(pans.left)) return oddstone::Heavier::left;
        return holds_heavy(pans.right) ? oddstone::Heavier::right : oddstone::Heavier::neither;
    };
    EXPECT_EQ(oddstone::find_heavy_stone(stones, balance), heavy) << stones << " stones";
    EXPECT_LE(weighings, budget) << "stone " << heavy << " of " << stones;
}

TEST(OddstoneSolver, FindsEveryStoneOfASmallSetWithinTheBudget) {
    for (int budget = 0, most = 1; budget <= 5; ++budget, most *= 3) {
        for (int stones = most / 3 + 1; stones <= most; ++stones) {
            for (int heavy = 1; heavy <= stones; ++heavy) expect_stone_found(stones, heavy, budget);
        }
    }
}

TEST(OddstoneSolver, FindsStonesOfALargeSetWithinTheBudget) {
    std::mt19937 random(1);
    for (const auto& [stones, budget] : {std::pair{531'441, 12}, {531'442, 13}, {1'000'000, 13}}) {
        expect_stone_found(stones, 1, budget);
        expect_stone_found(stones, stones, budget);
        for (int trial = 0; trial < 1000; ++trial)
            expect_stone_found(stones, 1 + static_cast<int>(random() >> 1) % stones, budget);
    }
}

}  // namespace

// This file finds the one heavy stone with a balance, in the fewest weighings that are sure to be enough.
//
// A weighing has three outcomes, so the suspects are split into three nearly equal parts, and two of the
// parts are weighed against each other.
#pragma once

#include <functional>

namespace oddstone {

/// Each pan holds `count` consecutive stones. The left pan starts at stone `left`, and the right pan at stone
/// `right`.
struct Weighing {
    int left = 0;
    int right = 0;
    int count = 0;
};

enum class Heavier { left, right, neither };

using Balance = std::function<Heavier(const Weighing&)>;

/// Returns the number of the heavy stone, counted from 1.
///
/// Constraints: from 1 to 1,000,000 stones.
///
/// Complexity: at most k weighings, for the least k with 3^k >= `stones`.
int find_heavy_stone(int stones, const Balance& weigh);

}  // namespace oddstone

// Finds the one heavy stone with a balance, in the fewest weighings that are sure to be enough.
//
// A weighing has three outcomes, so the suspects are split into three nearly equal parts, and two are
// weighed.
#pragma once

#include <functional>

namespace oddstone {

/// Each pan holds `count` consecutive stones, from number `left` and from number `right`.
struct Weighing {
    int left = 0;
    int right = 0;
    int count = 0;
};

enum class Heavier { left, right, neither };

using Balance = std::function<Heavier(const Weighing&)>;

/// The number, from 1, of the heavy stone.
///
/// Constraints: from 1 to 1,000,000 stones.
/// Complexity: at most k weighings, for the least k with 3^k >= `stones`.
int find_heavy_stone(int stones, const Balance& weigh);

}  // namespace oddstone

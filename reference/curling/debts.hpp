// This file counts the blocks that the backward search owes. The search may let the stone cross a block only
// if an earlier throw hits that block, and the block is a debt until the search finds that throw.
#pragma once

#include <cstdint>

#include "relaxed_game.hpp"

namespace curling {

/// Counts the blocks owed, by the first throw that could hit them. Throws are numbered from 1.
class Debts {
public:
    Debts() = default;

    Debts with(int first_throw) const { return Debts(counters_ + one_block(first_throw)); }
    Debts without(int first_throw) const { return Debts(counters_ - one_block(first_throw)); }

    /// Returns whether each owed block can be hit by a different throw among the first `throws`.
    bool payable_in(int throws) const {
        // One subtraction compares all the counters. A counter that exceeds its supply of throws borrows from
        // its guard bit.
        const std::uint64_t supply = throws_from_each >> field_bits * (max_throws - throws);
        return (((supply | guard_bits) - counters_) & guard_bits) == guard_bits;
    }

private:
    // A word has ten fields of two octal digits each. Field k, counted from 1 at the low end, covers throw k
    // and all later throws.
    static_assert(max_throws == 10);
    static constexpr int field_bits = 6;
    static constexpr std::uint64_t ones = 0'01'01'01'01'01'01'01'01'01'01;
    static constexpr std::uint64_t throws_from_each = 0'01'02'03'04'05'06'07'10'11'12;
    static constexpr std::uint64_t guard_bits = ones << (field_bits - 1);

    explicit Debts(std::uint64_t counters) : counters_(counters) {}

    static std::uint64_t one_block(int first_throw) {
        return ones >> field_bits * (max_throws - first_throw);
    }

    /// Field k counts the owed blocks that no throw before throw k can hit.
    std::uint64_t counters_ = 0;
};

}  // namespace curling

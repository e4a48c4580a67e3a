// Searching backwards, the stone passes through blocks on credit: an earlier throw has to hit each of them.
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

    /// Whether each block can have a throw of its own among the first `throws`.
    bool payable_in(int throws) const {
        // Compares all counters at once: one that exceeds its supply borrows from its guard bit.
        const std::uint64_t supply = throws_from_each >> field_bits * (max_throws - throws);
        return (((supply | guard_bits) - counters_) & guard_bits) == guard_bits;
    }

private:
    // Field k of a word, counted from 1 at the low end, is about throws k and later. Two octal digits make
    // one field.
    static_assert(max_throws == 10);
    static constexpr int field_bits = 6;
    static constexpr std::uint64_t ones = 0'01'01'01'01'01'01'01'01'01'01;
    static constexpr std::uint64_t throws_from_each = 0'01'02'03'04'05'06'07'10'11'12;
    static constexpr std::uint64_t guard_bits = ones << (field_bits - 1);

    explicit Debts(std::uint64_t counters) : counters_(counters) {}

    static std::uint64_t one_block(int first_throw) {
        return ones >> field_bits * (max_throws - first_throw);
    }

    /// Field k: the blocks that no throw before k can hit.
    std::uint64_t counters_ = 0;
};

}  // namespace curling

// A random source that gives the same numbers on every platform, which the standard distributions do not.
#pragma once

#include <cstdint>

namespace generator {

/// The SplitMix64 algorithm. Draw at most once per expression: compilers differ in their order of evaluation.
class Random {
public:
    explicit Random(int seed) : state_(static_cast<std::uint64_t>(seed)) {}

    /// From 0 to `bound - 1`.
    int below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }

    /// Both ends included.
    int between(int low, int high) { return low + below(high - low + 1); }

    bool chance(int percent) { return below(100) < percent; }

private:
    std::uint64_t next() {
        state_ += 0x9e3779b97f4a7c15;
        std::uint64_t mixed = (state_ ^ state_ >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        return mixed ^ mixed >> 31;
    }

    std::uint64_t state_;
};

}  // namespace generator

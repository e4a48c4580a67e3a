// This file tests that kit::Random gives the same values in every language, and that its permutations, grids,
// trees and graphs have the properties that it promises.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include "driver.hpp"

namespace grader::testing {
namespace {

using Numbers = std::vector<long long>;
using EdgeSet = std::set<std::pair<long long, long long>>;

const char* const all_64_bits = "m=-9223372036854775808..9223372036854775807";

/// Has the C++ driver draw `shape` `times` times, and returns the numbers of each draw.
std::vector<Numbers> draws(const std::string& shape, int n, const std::string& m, int times) {
    const std::string arguments =
        "seed=1 n=" + std::to_string(n) + " m=" + m + " times=" + std::to_string(times);
    std::istringstream lines(run_driver(TestFolder(), "cpp", shape, arguments).out);
    std::vector<Numbers> drawn;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream numbers(line);
        drawn.emplace_back();
        for (long long number = 0; numbers >> number;) drawn.back().push_back(number);
    }
    EXPECT_EQ(drawn.size(), times) << shape << " " << arguments;
    return drawn;
}

/// Checks that `ends`, taken in pairs, are the edges of a simple graph with `n` vertices and `m` edges.
/// Returns those edges.
EdgeSet simple_edges(const Numbers& ends, int n, int m) {
    EdgeSet edges;
    for (std::size_t index = 0; index + 1 < ends.size(); index += 2) {
        const auto [low, high] = std::minmax(ends[index], ends[index + 1]);
        EXPECT_TRUE(1 <= low && low < high && high <= n) << low << " " << high;
        EXPECT_TRUE(edges.emplace(low, high).second) << low << " " << high;
    }
    EXPECT_EQ(edges.size(), m);
    return edges;
}

bool is_connected(const EdgeSet& edges, int n) {
    std::set<long long> reached = {1};
    for (int round = 0; round < n; ++round) {
        for (const auto& [one, other] : edges) {
            if (reached.contains(one) || reached.contains(other)) reached.insert({one, other});
        }
    }
    return std::ssize(reached) == n;
}

long long largest_degree(const Numbers& ends) {
    long long largest = 0;
    for (const long long end : ends) largest = std::max<long long>(largest, std::ranges::count(ends, end));
    return largest;
}

/// Checks that there are `kinds` different outcomes, and that each occurs about 500 times.
template <class Outcome>
void expect_even(const std::vector<Outcome>& outcomes, int kinds) {
    std::map<Outcome, int> counts;
    for (const Outcome& outcome : outcomes) ++counts[outcome];
    EXPECT_EQ(counts.size(), kinds);
    for (const auto& entry : counts) EXPECT_NEAR(entry.second, 500, 80);
}

}  // namespace

class KitRandom : public InEachLanguage {};

INSTANTIATE_IN_EACH_LANGUAGE(KitRandom);

TEST_P(KitRandom, GivesPinnedValues) {
    // With the seed 0, SplitMix64 starts with e220a8397b1dcdaf and 6e789e6aa1b965f4. The range starts at
    // -2^63, so the values below are those two minus 2^63.
    EXPECT_EQ(run("array", std::string("seed=0 n=2 times=1 ") + all_64_bits).out,
              "7070836379803831727 -1263085514660420108\n");
    EXPECT_EQ(run("real", "seed=0 n=0 m=0 times=1").out, "0.8833108082136426\n");
    EXPECT_EQ(run("permutation", "seed=1 n=6 m=0 times=1").out, "1 2 4 3 5 6\n");
    EXPECT_EQ(run("connected", "seed=1 n=4 m=4 times=1").out, "2 3 3 1 1 2 3 4\n");
}

TEST_P(KitRandom, SaysWhatCannotBeMade) {
    const auto refusal = [&](const std::string& shape, const std::string& arguments) {
        const DriverRun finished = run(shape, arguments + " seed=1 times=1");
        EXPECT_EQ(finished.status, 2);
        return finished.err;
    };
    EXPECT_EQ(refusal("graph", "n=4 m=7"), "no simple graph has 4 vertices and 7 edges\n");
    EXPECT_EQ(refusal("connected", "n=4 m=2"), "no connected simple graph has 4 vertices and 2 edges\n");
    EXPECT_EQ(refusal("sample", "n=4 m=1..3"), "there are no 4 distinct numbers from 1 to 3\n");
    EXPECT_EQ(refusal("tree", "nn=4 m=0"), "expected the argument n=...\n");
    EXPECT_EQ(refusal("tree", "n=4 m=0 times=1e3"),
              "expected the argument times from 1 to 10000, found \"1e3\"\n");
    EXPECT_THAT(refusal("range", "n=0 m=3..2"), StartsWith("expected the argument m from 3 to "));
}

TEST(KitShapes, AreTheSameBytesInEveryLanguage) {
    const TestFolder bench;
    std::vector<std::pair<std::string, std::string>> cases = {
        {"array", "n=40 m=-9223372036854775808..3000000000000000000"},
        {"sample", std::string("n=9 ") + all_64_bits},
        {"sample", "n=9 m=-4..4"},
        {"connected", "n=8 m=28"},
        {"tree", "n=1 m=0"},
        {"deep_tree", "n=30 m=2"},
        {"shallow_tree", "n=30 m=2"}};
    for (const char* shape :
         {"real", "chance", "pick", "range", "permutation", "string", "grid", "tree", "graph", "connected"})
        cases.emplace_back(shape, "n=30 m=40..90");
    for (const auto& [shape, sizes] : cases) {
        const std::string arguments = sizes + " seed=-77 times=20";
        const std::string expected = run_driver(bench, "cpp", shape, arguments).out;
        EXPECT_GE(expected.size(), 20) << shape;
        for (const char* language : {"python3", "pypy3"})
            EXPECT_EQ(run_driver(bench, language, shape, arguments).out, expected)
                << language << " " << shape;
    }
}

TEST(KitShapes, HaveNoBias) {
    expect_even(draws("permutation", 3, "0", 3000), 6);
    expect_even(draws("sample", 2, "1..4", 6000), 12);

    std::vector<EdgeSet> trees;
    for (const Numbers& ends : draws("tree", 4, "0", 8000)) trees.push_back(simple_edges(ends, 4, 3));
    expect_even(trees, 16);

    // A plain remainder would give the lowest third of this range half of all draws.
    std::vector<int> thirds;
    for (const Numbers& value : draws("range", 0, "-9223372036854775808..4611686018427387903", 1500))
        thirds.push_back(static_cast<int>(value.at(0) >> 62));
    expect_even(thirds, 3);
}

TEST(KitShapes, PermutationsAndFullSamplesHoldEachNumberOnce) {
    Numbers all(50);
    std::iota(all.begin(), all.end(), 1);
    for (const char* shape : {"permutation", "sample"}) {
        for (const Numbers& drawn : draws(shape, 50, "1..50", 10))
            EXPECT_TRUE(std::ranges::is_permutation(drawn, all));
    }
}

TEST(KitShapes, GridsHaveTheirSizeAndAlphabet) {
    EXPECT_THAT(run_driver(TestFolder(), "cpp", "grid", "seed=1 n=3 m=7 times=1").out,
                ::testing::MatchesRegex("([.#]{7}\n){3}"));
}

TEST(KitShapes, TreesRangeFromPathsToStars) {
    for (const char* shape : {"tree", "deep_tree", "shallow_tree"}) {
        for (const Numbers& ends : draws(shape, 25, "3", 10))
            EXPECT_TRUE(is_connected(simple_edges(ends, 25, 24), 25));
    }
    EXPECT_EQ(largest_degree(draws("deep_tree", 25, "1", 1).at(0)), 2);
    EXPECT_EQ(largest_degree(draws("shallow_tree", 25, "1", 1).at(0)), 24);
}

TEST(KitShapes, GraphsAreSimpleAtEveryDensity) {
    for (int n = 1; n <= 7; ++n) {
        for (int m = 0; m <= n * (n - 1) / 2; ++m) {
            for (const Numbers& ends : draws("graph", n, std::to_string(m), 5)) simple_edges(ends, n, m);
            if (m < n - 1) continue;
            for (const Numbers& ends : draws("connected", n, std::to_string(m), 5))
                EXPECT_TRUE(is_connected(simple_edges(ends, n, m), n));
        }
    }
}

}  // namespace grader::testing

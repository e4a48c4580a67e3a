// These tests run the shrinker on made-up input formats, whose validators and faults are plain functions.
#include "authoring/stress/shrink.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "authoring/stress/input_text.hpp"
#include "base/text.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

using Numbers = std::vector<long>;

struct Invalid {};

/// Reads an input line by line, and throws Invalid at whatever does not fit.
class Lines {
public:
    explicit Lines(const std::string& input) : lines_(split_lines(input)) {}

    static void require(bool condition) {
        if (!condition) throw Invalid{};
    }

    std::string_view text() {
        require(!at_end());
        return lines_[next_++];
    }

    Numbers numbers(long count, long low, long high) {
        Numbers values;
        for (const std::string& word : split_words(text())) {
            require(word.find_first_not_of("-0123456789") == std::string::npos && word != "-");
            values.push_back(std::stol(word));
            require(values.back() >= low && values.back() <= high);
        }
        require(std::ssize(values) == count);
        return values;
    }

    long number(long low, long high = 1000) { return numbers(1, low, high)[0]; }
    bool at_end() const { return next_ == lines_.size(); }

private:
    std::vector<std::string_view> lines_;
    std::size_t next_ = 0;
};

/// Reads a whole input, and returns whether it shows the fault.
using Format = std::function<bool(Lines&)>;

std::string shrunk(std::string input, const Format& format, bool has_validator = true, unsigned threads = 1) {
    const auto outcome = [&](const std::string& text) -> std::optional<bool> {
        try {
            Lines lines(text);
            const bool fails = format(lines);
            return lines.at_end() ? std::optional(fails) : std::nullopt;
        } catch (const Invalid&) {
            return std::nullopt;
        }
    };
    EXPECT_EQ(outcome(input), true);
    authoring::ShrinkOracle oracle{[&](const std::string& text) { return outcome(text).has_value(); },
                                   [&](const std::string& text) { return outcome(text).value_or(true); },
                                   threads};
    if (!has_validator) oracle.is_valid = nullptr;
    authoring::shrink_input(input, oracle);
    EXPECT_EQ(outcome(input), true) << input;
    return input;
}

std::string line_of(const Numbers& values) {
    std::string line;
    for (const long value : values) line += (line.empty() ? "" : " ") + std::to_string(value);
    return line + "\n";
}

}  // namespace

class Shrinking : public ::testing::TestWithParam<unsigned> {
protected:
    long draw(long low, long high) {
        return low + static_cast<long>(random_() % static_cast<unsigned>(high - low + 1));
    }

    std::string drawn_line(long count, long low, long high) {
        Numbers values(static_cast<std::size_t>(count));
        for (long& value : values) value = draw(low, high);
        return line_of(values);
    }

private:
    std::mt19937 random_{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Seed, Shrinking, ::testing::Range(1U, 5U));

TEST_P(Shrinking, AnArrayAndItsNumbersAlikeOnAnyNumberOfThreads) {
    const Format has_large_pair = [](Lines& in) {
        const Numbers values = in.numbers(in.number(1), -1000, 1000);
        return std::ranges::count_if(values, [](long value) { return value >= 700; }) > 1;
    };
    const std::string input = "300\n" + drawn_line(300, -1000, 1000);
    EXPECT_EQ(shrunk(input, has_large_pair), "2\n700 700\n");
    EXPECT_EQ(shrunk(input, has_large_pair, true, 3), "2\n700 700\n");
    EXPECT_EQ(authoring::count_tokens(shrunk(input, has_large_pair, false)), 3);
}

TEST_P(Shrinking, TheTermsOfASumTakeFewRuns) {
    int runs = 0;
    const Format overflows = [&](Lines& in) {
        const Numbers values = in.numbers(in.number(3, 3), 1, 1'000'000'000);
        ++runs;
        return std::reduce(values.begin(), values.end()) > INT32_MAX;
    };
    const std::string smallest = shrunk("3\n" + drawn_line(3, 800'000'000, 1'000'000'000), overflows);
    Lines result(smallest);
    const Numbers terms = result.numbers(result.number(3), 1, 1'000'000'000);
    EXPECT_EQ(std::reduce(terms.begin(), terms.end()), 1L << 31);
    // Each candidate is read twice: once to validate it, and once to see whether it fails.
    EXPECT_LT(runs / 2, 120);
}

TEST(ShrinkingWithNoQuestions, CanBeStopped) {
    std::stop_source source;
    source.request_stop();
    std::string input = "a b\nc d\n";
    EXPECT_THROW(
        authoring::shrink_input(input, {{}, [](const std::string&) { return false; }, 1, source.get_token()}),
        Cancelled);
}

TEST_P(Shrinking, APermutationStaysOne) {
    Numbers values(200);
    std::iota(values.begin(), values.end(), 1);
    for (long& value : values) std::swap(value, values[static_cast<std::size_t>(draw(0, 199))]);
    const Format falls_twice = [](Lines& in) {
        const long size = in.number(1);
        const Numbers items = in.numbers(size, 1, size);
        Lines::require(std::ssize(std::set(items.begin(), items.end())) == size);
        for (std::size_t at = 2; at < items.size(); ++at) {
            if (items[at - 2] > items[at - 1] && items[at - 1] > items[at]) return true;
        }
        return false;
    };
    EXPECT_EQ(shrunk("200\n" + line_of(values), falls_twice), "3\n3 2 1\n");
}

TEST_P(Shrinking, ATreeStaysOne) {
    std::string input = "150\n";
    for (long vertex = 2; vertex <= 150; ++vertex) input += line_of({vertex, draw(1, vertex - 1)});
    const Format has_a_fork = [](Lines& in) {
        const long size = in.number(2);
        Numbers parts(static_cast<std::size_t>(size) + 1);
        Numbers degrees = parts;
        std::iota(parts.begin(), parts.end(), 0);
        for (long edge = 1; edge < size; ++edge) {
            const Numbers ends = in.numbers(2, 1, size);
            const auto [from, to] =
                std::pair(parts[static_cast<std::size_t>(ends[0])], parts[static_cast<std::size_t>(ends[1])]);
            Lines::require(from != to);
            std::ranges::replace(parts, from, to);
            for (const long end : ends) ++degrees[static_cast<std::size_t>(end)];
        }
        return std::ranges::max(degrees) >= 3;
    };
    EXPECT_THAT(shrunk(input, has_a_fork), StartsWith("4\n"));
}

TEST_P(Shrinking, QueriesFollowTheItemsThatTheyName) {
    std::string input = "100\n" + drawn_line(100, 1, 1000) + "60\n";
    for (int query = 0; query < 60; ++query) input += line_of({draw(40, 60), draw(60, 100)});
    const Format ends_fall = [](Lines& in) {
        const long size = in.number(1);
        const Numbers values = in.numbers(size, 1, 1000);
        bool fails = false;
        for (long queries = in.number(1); queries > 0; --queries) {
            const Numbers range = in.numbers(2, 1, size);
            Lines::require(range[0] <= range[1]);
            fails = fails || values[static_cast<std::size_t>(range[0] - 1)] >
                                 values[static_cast<std::size_t>(range[1] - 1)];
        }
        return fails;
    };
    EXPECT_EQ(shrunk(input, ends_fall), "2\n2 1\n1\n1 2\n");
}

TEST_P(Shrinking, SquareGridsOfCharactersUpToATerminator) {
    std::string input;
    for (int board = 0; board < 6; ++board) {
        const long side = draw(8, 12);
        input += line_of({side});
        for (long row = 0; row < side; ++row)
            input +=
                replace_all(replace_all(replace_all(drawn_line(side, 0, 1), " ", ""), "0", "."), "1", "#");
    }
    const Format has_a_pillar = [](Lines& in) {
        bool fails = false;
        for (long side = in.number(0); side > 0; side = in.number(0)) {
            std::string above(static_cast<std::size_t>(side), '.');
            for (long row = 0; row < side; ++row) {
                const std::string cells(in.text());
                Lines::require(std::ssize(cells) == side &&
                               cells.find_first_not_of(".#") == std::string::npos);
                for (std::size_t at = 0; at < cells.size(); ++at)
                    fails = fails || (cells[at] == '#' && above[at] == '#');
                above = cells;
            }
        }
        return fails;
    };
    EXPECT_THAT(shrunk(input + "0\n", has_a_pillar), ::testing::MatchesRegex("[23]\n([.#]+\n)+0\n"));
}

TEST_P(Shrinking, DatasetsWithCountsInTheirMiddle) {
    std::string input = "8\n";
    for (int dataset = 0; dataset < 8; ++dataset) {
        for (const long width : {3, 2}) {
            const long rows = draw(3, 9);
            input += line_of({rows});
            for (long row = 0; row < rows; ++row) input += drawn_line(width, 100, 999);
        }
    }
    const Format has_a_second_dataset = [](Lines& in) {
        const long datasets = in.number(1);
        for (long dataset = 0; dataset < datasets; ++dataset) {
            for (const long width : {3, 2}) {
                for (long rows = in.number(1); rows > 0; --rows) in.numbers(width, 5, 999);
            }
        }
        return datasets > 1;
    };
    EXPECT_EQ(shrunk(input, has_a_second_dataset), "2\n1\n5 5 5\n1\n5 5\n1\n5 5 5\n1\n5 5\n");
}

TEST_P(Shrinking, TextThatNothingAnnounces) {
    std::string input;
    for (int line = 0; line < 40; ++line)
        input +=
            "some words " + std::string(static_cast<std::size_t>(draw(1, 9)), line == 17 ? 'z' : 'y') + "x\n";
    const Format has_z_then_x = [](Lines& in) {
        bool fails = false;
        while (!in.at_end()) fails = contains(in.text(), "zx") || fails;
        return fails;
    };
    EXPECT_EQ(shrunk(input, has_z_then_x), "zx\n");
}

TEST_P(Shrinking, AnyBytesAreSafeAndAnInterruptionKeepsTheBestSoFar) {
    for (int round = 0; round < 40; ++round) {
        std::string input;
        for (long left = draw(0, 40); left > 0; --left) input += "001122345  \n\n\n-.#"[draw(0, 16)];
        ASSERT_EQ(authoring::InputText::parse(input).render(), input);
        std::string last_failing = input;
        int questions = 0;
        const auto fails = [&](const std::string& text) {
            if (++questions > 300) throw Cancelled{};
            if (draw(0, 5) > 0) return false;
            last_failing = text;
            return true;
        };
        try {
            authoring::shrink_input(input, {[&](const std::string&) { return draw(0, 3) > 0; }, fails});
            EXPECT_LE(authoring::count_tokens(input), authoring::count_tokens(last_failing));
        } catch (const Cancelled&) {
            EXPECT_LE(authoring::count_tokens(input), authoring::count_tokens(last_failing));
        }
    }
}

}  // namespace grader::testing

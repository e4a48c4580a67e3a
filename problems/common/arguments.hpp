// The command line of a generator: words such as `boards=100` and `width=2..20`.
#pragma once

#include <charconv>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "random.hpp"

namespace generator {

struct Range {
    int low = 0;
    int high = 0;

    int draw(Random& random) const { return random.between(low, high); }
};

/// Every argument is required. One that is missing or out of bounds ends the program with status 2.
class Arguments {
public:
    Arguments(int argc, char** argv) : count_(argc), words_(argv) {}

    /// `NAME=LOW..HIGH`, or `NAME=VALUE` for a range of one value.
    Range range(const char* name, int low, int high) const {
        const std::string_view text = value_of(name);
        const std::size_t dots = text.find("..");
        const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
        Range found;
        if (!parse(text.substr(0, dots), found.low) || !parse(last, found.high) || found.low < low ||
            found.low > found.high || found.high > high) {
            reject(name, "N or N..M", low, high);
        }
        return found;
    }

    int number(const char* name, int low = 0, int high = INT_MAX) const {
        int value = 0;
        if (!parse(value_of(name), value) || value < low || value > high) reject(name, "N", low, high);
        return value;
    }

private:
    std::string_view value_of(std::string_view name) const {
        for (int i = 1; i < count_; ++i) {
            const std::string_view word = words_[i];
            if (word.starts_with(name) && word.substr(name.size()).starts_with('='))
                return word.substr(name.size() + 1);
        }
        return "";
    }

    static bool parse(std::string_view text, int& value) {
        const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        return error == std::errc() && stop == text.data() + text.size();
    }

    [[noreturn]] static void reject(const char* name, const char* form, int low, int high) {
        std::fprintf(stderr, "expected the argument %s=%s, from %d to %d\n", name, form, low, high);
        std::exit(2);
    }

    int count_;
    char** words_;
};

}  // namespace generator

// This file is a library for writing a problem's programs. It needs C++17.
//
//   An input validator calls validate(), and reads the input with a Reader.
//   A generator reads its Arguments, draws from a Random, and prints with print_line().
//   An output validator (a checker) or an interactor constructs a Judge.
//
// Every range includes both of its ends, and the length of a text is counted in bytes. A call that cannot
// succeed, such as a request for an impossible graph, prints a message and exits with status 2.
//
// kit.py is the same library for Python, with the same names, messages and random numbers.
#pragma once

#include <algorithm>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kit {

using Int = long long;
using Text = std::string_view;
/// Each edge of a graph is a pair of vertices. Vertices are numbered from 1.
using Edges = std::vector<std::pair<Int, Int>>;

// These alphabets can be passed to Reader::word(), Reader::line(), Random::string() and Random::grid().
inline constexpr Text lowercase = "abcdefghijklmnopqrstuvwxyz";
inline constexpr Text uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr Text digits = "0123456789";

/// Returns its arguments as text, with spaces between them. It takes numbers, text, and vectors or pairs of
/// such values: text_of("a", std::vector{1, 2}, 0.5) is "a 1 2 0.5". A double gets no exponent, and the
/// fewest digits that read back as the same double.
template <class Value>
std::string text_of(const Value& value);

template <class First, class Second>
std::string text_of(const std::pair<First, Second>& pair) {
    return text_of(pair.first) + " " + text_of(pair.second);
}

template <class First, class Second, class... Rest>
std::string text_of(const First& first, const Second& second, const Rest&... rest) {
    return text_of(first) + " " + text_of(second, rest...);
}

template <class Value>
std::string text_of(const Value& value) {
    std::string text;
    if constexpr (std::is_floating_point_v<Value>) {
        char buffer[400];
#ifdef __cpp_lib_to_chars
        text.assign(buffer,
                    std::to_chars(buffer, std::end(buffer), 0.0 + value, std::chars_format::fixed).ptr);
#else
        // g++ 10 has no to_chars() for doubles, so this loop looks for the fewest digits that read back the
        // same.
        for (int digits = 0; digits < 350 && (digits == 0 || std::strtod(buffer, nullptr) != value); ++digits)
            std::snprintf(buffer, sizeof buffer, "%.*f", digits, static_cast<double>(0.0 + value));
        text = buffer;
#endif
    } else if constexpr (std::is_convertible_v<Value, Text> || std::is_same_v<Value, char>) {
        text = value;
    } else if constexpr (std::is_integral_v<Value>) {
        text = std::to_string(value);
    } else {
        for (const auto& item : value) text += text_of(item) + " ";
        if (!text.empty()) text.pop_back();
    }
    return text;
}

/// Prints the values on one line of standard output, as text_of() writes them.
template <class... Values>
void print_line(const Values&... values) {
    std::puts(text_of(values...).c_str());
}

/// Prints each item on a line of its own, such as each edge of a graph or each row of a grid.
template <class Line>
void print_lines(const std::vector<Line>& lines) {
    for (const Line& line : lines) print_line(line);
}

// The names in this namespace are for the kit's own use.
namespace detail {

enum Status { misuse = 2, accepted = 42, rejected = 43 };

[[noreturn]] inline void stop(Status status, const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(status);
}

inline void write_file(const std::string& path, const std::string& text) {
    std::FILE* const file = std::fopen(path.c_str(), "wb");
    if (!file || std::fputs(text.c_str(), file) < 0 || std::fclose(file) != 0)
        stop(misuse, "cannot write " + path);
}

/// Returns the first 30 bytes of `text` in quotes, for a message. Unprintable bytes are escaped.
inline std::string quote(Text text) {
    std::string shown;
    for (const char c : text.substr(0, 30)) {
        const auto byte = static_cast<unsigned char>(c);
        char escape[5];
        std::snprintf(escape, sizeof escape, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
        shown += escape;
    }
    return '"' + shown + (text.size() > 30 ? "...\"" : "\"");
}

template <class Number>
std::string span(Text name, Number low, Number high) {
    return text_of(name, "from", low, "to", high);
}

inline bool parse(Text text, Int low, Int high, Int& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && low <= value && value <= high;
}

/// Returns -1, 0 or 1 if the number `token` is below, equal to or above `bound`. `value` is the token as a
/// double. If it equals the bound, the digits are compared, because the conversion may have rounded.
inline int compare(Text token, double value, double bound) {
    if (value != bound) return value < bound ? -1 : 1;
    const auto magnitude = [](Text text) {
        const std::size_t point = std::min(text.find('.'), text.size());
        while (text.size() > point && (text.back() == '0' || text.back() == '.')) text.remove_suffix(1);
        return std::pair(point, std::string(text));
    };
    const auto ours = magnitude(token), theirs = magnitude(text_of(bound));
    return ours == theirs ? 0 : (ours < theirs) == (token[0] == '-') ? 1 : -1;
}

/// Narrows the bounds to what Number can hold. Otherwise a cast would turn 4294967303 into the int 7.
template <class Number>
void narrow_to(Int& low, Int& high) {
    using Limits = std::numeric_limits<Number>;
    if constexpr (Limits::is_integer) {
        if constexpr (!Limits::is_signed || Limits::digits < 63) low = std::max<Int>(low, Limits::min());
        if constexpr (Limits::digits < 63) high = std::min<Int>(high, Limits::max());
    }
}

}  // namespace detail

/// A Reader reads a test's input strictly, for an input validator. validate() supplies it.
///
/// No call skips white space, so the validator must read each space and line break. The first fault prints
/// its line and column, and exits with status 43. The `name` in each call names the value in that message and
/// in validate()'s log of bounds.
class Reader {
public:
    /// Reads an integer from `low` to `high`. A plus sign, a leading zero and "-0" are faults. The value must
    /// also fit Number, as in integer<int>("n", 1, 100).
    template <class Number = Int>
    Number integer(Text name, Int low, Int high) {
        detail::narrow_to<Number>(low, high);
        const Text token = next_token();
        Int value = 0;
        if (!detail::parse(token, low, high, value) || !is_plain(token, 0, 0))
            expected(detail::span(name, low, high));
        return static_cast<Number>(bounded(name, value, low, high));
    }

    /// Reads `count` integers from `low` to `high` with single spaces between them, and then a line break.
    std::vector<Int> integers(Text name, Int count, Int low, Int high) {
        std::vector<Int> values;
        for (Int index = 0; index < count; ++index) {
            if (index > 0) space();
            values.push_back(integer(name, low, high));
        }
        line_break();
        return values;
    }

    /// Reads a number from `low` to `high` that has `fewest_digits` to `most_digits` digits after the point.
    /// A plus sign, a leading zero as in "01.5", an exponent and a negative zero are faults. The bounds are
    /// compared exactly, so "0.10000000000000000001" is above 0.1.
    double decimal(Text name, double low, double high, Int fewest_digits, Int most_digits) {
        const std::string token(next_token());
        const double value = std::strtod(token.c_str(), nullptr);
        const int to_low = detail::compare(token, value, low), to_high = detail::compare(token, value, high);
        if (!is_plain(token, fewest_digits, most_digits) || to_low < 0 || to_high > 0)
            expected(
                text_of(detail::span(name, low, high), "with", fewest_digits, "to", most_digits, "decimals"));
        note(name, low, high, to_low == 0, to_high == 0);
        return value;
    }

    /// Reads the text up to the next white space. The text must consist of `shortest` to `longest` characters
    /// from `alphabet`.
    std::string word(Text name, Text alphabet, Int shortest, Int longest) {
        return spelled(name, next_token(), alphabet, shortest, longest);
    }

    /// Reads the rest of the line and its line break, and returns the text without the line break. The text
    /// must consist of `shortest` to `longest` characters from `alphabet`.
    std::string line(Text name, Text alphabet, Int shortest, Int longest) {
        std::string text = spelled(name, take_until(text_.find('\n', next_)), alphabet, shortest, longest);
        line_break();
        return text;
    }

    /// Reads exactly one space.
    void space() {
        if (!skip(" ")) expected("a space");
    }
    /// Reads exactly one "\n". A Windows line break, "\r\n", is a fault.
    void line_break() {
        if (!skip("\n")) expected("a line break");
    }
    /// Checks that no input is left. validate() calls this function itself.
    void end_of_file() {
        if (!next_token().empty() || next_ < text_.size()) expected("the end of the file");
    }

    /// Reads `text` if it comes next, and returns whether it did. Use it to look for an end marker.
    bool skip(Text text) {
        mark_ = next_;
        if (Text(text_).substr(next_, text.size()) == text) next_ += text.size();
        return next_ > mark_;
    }

    /// Checks that a computed value, such as a total, is from `low` to `high`, and returns the value. It
    /// reads nothing.
    Int bounded(Text name, Int value, Int low, Int high) {
        if (value < low || value > high)
            fail("expected " + detail::span(name, low, high) + ", found " + text_of(value));
        note(name, low, high, value == low, value == high);
        return value;
    }

    /// Rejects the input with `message` unless `condition` holds. The fault's line and column are those at
    /// which the last read began.
    void require(bool condition, Text message) const {
        if (!condition) fail(message);
    }

    template <class Read>
    friend void validate(Read read);

private:
    /// A Bound records one end of a named value's range for the log. `text` is "?" if the bound has varied
    /// between calls, and `is_hit` says whether any value was equal to the bound.
    struct Bound {
        std::string text;
        long double first = 0;
        bool is_hit = false;

        template <class Number>
        void note(Number bound, bool hits) {
            if (text.empty()) *this = {text_of(bound), static_cast<long double>(bound)};
            if (first != static_cast<long double>(bound)) text = "?";
            is_hit = is_hit || hits;
        }
    };

    Reader() {
        char block[1 << 16];
        while (!std::feof(stdin) && !std::ferror(stdin))
            text_.append(block, std::fread(block, 1, sizeof block, stdin));
    }

    /// Returns whether `token` is a number with an allowed count of digits after the point, and with no plus
    /// sign, leading zero, exponent or negative zero.
    static bool is_plain(Text token, Int fewest_digits, Int most_digits) {
        const auto is_digits = [](Text text) {
            return !text.empty() &&
                   std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
        };
        if (token.find_first_not_of("-0.") == Text::npos && token.substr(0, 1) == "-") return false;
        if (token.substr(0, 1) == "-") token.remove_prefix(1);
        const Text whole = token.substr(0, token.find('.'));
        if (!is_digits(whole) || (whole[0] == '0' && whole.size() > 1)) return false;
        if (whole.size() == token.size()) return fewest_digits == 0;
        const Text fraction = token.substr(whole.size() + 1);
        return is_digits(fraction) && Int(fraction.size()) >= fewest_digits &&
               Int(fraction.size()) <= most_digits;
    }

    Text take_until(std::size_t end) {
        mark_ = next_;
        next_ = std::min(end, text_.size());
        return Text(text_).substr(mark_, next_ - mark_);
    }

    Text next_token() {
        std::size_t end = next_;
        while (static_cast<unsigned char>(text_[end]) > ' ') ++end;
        return take_until(end);
    }

    /// Checks the alphabet and the length of the text that was just read, and returns the text.
    std::string spelled(Text name, Text text, Text alphabet, Int shortest, Int longest) {
        if (const std::size_t stray = text.find_first_not_of(alphabet); stray != Text::npos) {
            mark_ += stray;
            expected(text_of("one of", detail::quote(alphabet), "in", name), 1);
        }
        bounded(text_of("length of", name), Int(text.size()), shortest, longest);
        return std::string(text);
    }

    template <class Number>
    void note(Text name, Number low, Number high, bool hits_low, bool hits_high) {
        auto entry = bounds_.find(name);
        if (entry == bounds_.end()) entry = bounds_.try_emplace(std::string(name)).first;
        entry->second.first.note(low, hits_low);
        entry->second.second.note(high, hits_high);
    }

    std::string overview() const {
        std::string hits, constants;
        for (const auto& [name, ends] : bounds_) {
            const auto& [low, high] = ends;
            hits += '"' + name + "\":" + (low.is_hit ? " min-value-hit" : "") +
                    (high.is_hit ? " max-value-hit\n" : "\n");
            constants += "constant-bounds \"" + name + "\": " + low.text + " " + high.text + "\n";
        }
        return hits + constants;
    }

    /// Reports that `what` was expected where the last read began, and shows what is there instead.
    [[noreturn]] void expected(const std::string& what, std::size_t longest = Text::npos) {
        next_ = mark_;
        const Text token = next_token().substr(0, longest);
        const char* const blanks[] = {"a space", "a line break", "a carriage return", "a tab"};
        const std::size_t blank = Text(" \n\r\t").find(text_[mark_]);
        std::string found = detail::quote(token.empty() ? Text(text_).substr(mark_, 1) : token);
        if (blank != Text::npos) found = blanks[blank];
        fail("expected " + what + ", found " + (mark_ == text_.size() ? "the end of the file" : found));
    }

    [[noreturn]] void fail(Text message) const {
        const Text before = Text(text_).substr(0, mark_);
        const std::string row = text_of(std::count(before.begin(), before.end(), '\n') + 1);
        const std::string column = text_of(mark_ - before.rfind('\n'));
        detail::stop(detail::rejected, text_of("line", row + ", column", column + ":", message));
    }

    std::string text_;
    // `mark_` is the offset at which the last read began, and `next_` is that of the first unread byte.
    std::size_t mark_ = 0, next_ = 0;
    std::map<std::string, std::pair<Bound, Bound>, std::less<>> bounds_;
};

/// Runs an input validator, and never returns. It calls `read` with a Reader of standard input, and then
/// checks that no input is left. It exits with status 42 if the input is valid, and with 43 if not.
///
///     kit::validate([](kit::Reader& in) {
///         in.integer("n", 1, 1000);
///         in.line_break();
///     });
///
/// If the input is valid and the environment variable TEST_OVERVIEW_LOG names a file, the function logs there
/// which bounds the input reached. `grader verify` reads that log to find bounds that no test reaches.
template <class Read>
void validate(Read read) {
    Reader reader;
    read(reader);
    reader.end_of_file();
    const char* const log = std::getenv("TEST_OVERVIEW_LOG");
    if (log && *log) detail::write_file(log, reader.overview());
    std::exit(detail::accepted);
}

/// A Random draws random values with the SplitMix64 algorithm. A seed gives the same values on every machine.
/// Draw at most once in an expression, because compilers evaluate its parts in different orders.
///
/// Trees and graphs have the vertices 1 to n. Their vertex numbers, the order of their edges and the two ends
/// of each edge are shuffled.
class Random {
public:
    explicit Random(Int seed) : state_(Bits(seed)) {}

    /// Returns a uniformly random integer from `low` to `high`. The result is cast to Number, as in
    /// between<int>(1, 6), so the bounds must fit that type.
    template <class Number = Int>
    Number between(Int low, Int high) {
        if (low > high) detail::stop(detail::misuse, detail::span("there is no number", low, high));
        const Bits count = Bits(high) - Bits(low) + 1;
        Bits bits = next();
        // Draws below 2^64 mod count are rejected, because they would favour small results. A count of 0
        // stands for 2^64.
        while (bits < count && bits < -count % count) bits = next();
        const Bits value = Bits(low) + (count == 0 ? bits : bits % count);
        return static_cast<Number>(value);
    }

    /// Returns a uniformly random integer from 0 to `count` - 1.
    template <class Number>
    Number below(Number count) {
        return between<Number>(0, Int(count) - 1);
    }
    /// Returns true with a probability of `percent` in 100.
    bool chance(Int percent) { return below(100) < percent; }
    /// Returns a uniformly random number that is at least 0 and less than 1.
    double real() { return double(next() >> 11) * 0x1p-53; }

    /// Returns a random item of a vector or array, or a random character of a text. `items` must not be
    /// empty.
    template <class Items>
    auto pick(const Items& items) {
        if constexpr (std::is_convertible_v<Items, Text>)
            return Text(items)[below(Text(items).size())];
        else
            return items[below(std::size(items))];
    }

    /// Puts the items into a uniformly random order, in place.
    template <class Items>
    void shuffle(Items& items) {
        for (std::size_t size = std::size(items); size > 1; --size)
            std::swap(items[size - 1], items[below(size)]);
    }

    /// Returns `count` distinct integers from `low` to `high`, in random order. It takes O(count) time and
    /// memory, however wide the range is.
    std::vector<Int> sample(Int count, Int low, Int high) {
        if (count < 0 || (count > 0 && (low > high || Bits(count - 1) > Bits(high) - Bits(low))))
            detail::stop(detail::misuse,
                         detail::span(text_of("there are no", count, "distinct numbers"), low, high));
        // The sample is the first `count` steps of a shuffle of the range. Only moved values are stored.
        std::unordered_map<Int, Int> moved;
        return repeat(count, [&](Int index) {
            const Int place = between(low + index, high);
            Int& chosen = moved.try_emplace(place, place).first->second;
            const auto front = moved.find(low + index);
            return std::exchange(chosen, front == moved.end() ? low + index : front->second);
        });
    }

    /// Returns the numbers 1 to `n` in random order.
    std::vector<Int> permutation(Int n) {
        std::vector<Int> values = repeat(n, [](Int index) { return index + 1; });
        shuffle(values);
        return values;
    }

    /// Returns `n` independent random integers from `low` to `high`.
    std::vector<Int> array(Int n, Int low, Int high) {
        return repeat(n, [&](Int) { return between(low, high); });
    }

    /// Returns `length` random characters from `alphabet`. Repeat a character to make it likelier: with
    /// "...#", a quarter of the characters are '#' on average.
    std::string string(Int length, Text alphabet) {
        const std::vector<char> letters = repeat(length, [&](Int) { return pick(alphabet); });
        return {letters.begin(), letters.end()};
    }

    /// Returns `rows` strings of `columns` characters each, which are drawn as in string().
    std::vector<std::string> grid(Int rows, Int columns, Text alphabet) {
        return repeat(rows, [&](Int) { return string(columns, alphabet); });
    }

    /// Returns the edges of a tree with `n` vertices. Every labelled tree is equally likely.
    Edges tree(Int n) { return graph(n, n - 1, true); }

    /// Returns the edges of a tree in which each vertex's parent is one of the `reach` vertices made just
    /// before it. A small `reach` gives a deep tree, and 1 gives a path.
    Edges deep_tree(Int n, Int reach) {
        return disguised(n,
                         grow(n, [&](Int last) { return between(std::max(1LL, last + 1 - reach), last); }));
    }

    /// Returns the edges of a tree in which each vertex's parent is one of the first `hubs` vertices made. A
    /// small `hubs` gives a shallow tree, and 1 gives a star.
    Edges shallow_tree(Int n, Int hubs) {
        return disguised(n, grow(n, [&](Int last) { return between(1, std::min(hubs, last)); }));
    }

    /// Returns the `m` edges of an undirected graph with `n` vertices and no loop or repeated edge. If
    /// `connected` is true, the graph is a random tree with further random edges. It takes O(n + m) time.
    Edges graph(Int n, Int m, bool connected = false) {
        const Int fewest = connected ? n - 1 : 0, most = n * (n - 1) / 2;
        if (n < 1 || m < fewest || m > most) {
            const char* const kind = connected ? "no connected simple graph has" : "no simple graph has";
            detail::stop(detail::misuse, text_of(kind, n, "vertices and", m, "edges"));
        }
        // A connected graph starts from a tree. Aldous's construction makes every tree equally likely, once
        // the vertex numbers are shuffled.
        Edges edges = grow(fewest + 1, [&](Int last) { return std::min(between(1, n), last); });
        // Think of the vertices as a circle. Pair number p joins vertex p % n + 1 to the vertex p / n + 1
        // steps further on. At most n - 1 of the m sampled pairs are in the tree, so enough others remain.
        for (const Int pair : sample(m > fewest ? m : 0, 0, most - 1)) {
            const Int one = pair % n + 1, other = (one + pair / n) % n + 1;
            const std::pair edge(std::min(one, other), std::max(one, other));
            const bool is_in_tree = connected && edges[std::size_t(edge.second - 2)] == edge;
            if (!is_in_tree && Int(edges.size()) < m) edges.push_back(edge);
        }
        return disguised(n, edges);
    }

private:
    using Bits = unsigned long long;

    Bits next() {
        state_ += 0x9e3779b97f4a7c15;
        Bits mixed = (state_ ^ state_ >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        return mixed ^ mixed >> 31;
    }

    template <class Make>
    static std::vector<std::invoke_result_t<Make, Int>> repeat(Int count, Make make) {
        std::vector<std::invoke_result_t<Make, Int>> items(std::size_t(std::max(count, 0LL)));
        for (std::size_t index = 0; index < items.size(); ++index) items[index] = make(Int(index));
        return items;
    }

    /// Returns a tree with `n` vertices, in which `parent_among(last)` is the parent of vertex `last + 1`.
    template <class Choose>
    static Edges grow(Int n, Choose parent_among) {
        return repeat(n - 1, [&](Int index) { return std::pair(parent_among(index + 1), index + 2); });
    }

    /// Shuffles the vertex numbers, the order of the edges, and the two ends of each edge.
    Edges disguised(Int n, Edges edges) {
        const std::vector<Int> labels = permutation(n);
        for (auto& edge : edges) {
            edge = {labels[std::size_t(edge.first - 1)], labels[std::size_t(edge.second - 1)]};
            if (chance(50)) std::swap(edge.first, edge.second);
        }
        shuffle(edges);
        return edges;
    }

    Bits state_;
};

/// A Range stands for the integers from `low` to `high`. Arguments::range() reads one from the command line.
struct Range {
    Int low = 0, high = 0;

    /// Returns a uniformly random integer of the range, cast to Number.
    template <class Number = Int>
    Number draw(Random& random) const {
        return random.between<Number>(low, high);
    }
};

/// Arguments reads a generator's command line, which consists of words such as `n=10`. Asking for an argument
/// that is missing, malformed or out of bounds prints a message and exits with status 2.
class Arguments {
public:
    Arguments(int argc, char** argv) : words_(argv + 1, argv + argc) {}

    /// Returns the text after `name=`.
    std::string word(const std::string& name) const {
        for (const std::string& given : words_) {
            if (given.substr(0, given.find('=') + 1) == name + "=") return given.substr(name.size() + 1);
        }
        detail::stop(detail::misuse, "expected the argument " + name + "=...");
    }

    /// Returns the argument as an integer from `low` to `high`. The value must also fit Number.
    template <class Number = Int>
    Number integer(const std::string& name, Int low = LLONG_MIN, Int high = LLONG_MAX) const {
        detail::narrow_to<Number>(low, high);
        return static_cast<Number>(parsed(name, word(name), low, high));
    }

    /// Returns an argument such as `name=2..20` as a Range. `name=7` is the range from 7 to 7. Both ends must
    /// be from `low` to `high`, and the first must not exceed the second.
    Range range(const std::string& name, Int low = LLONG_MIN, Int high = LLONG_MAX) const {
        const std::string text = word(name);
        const std::size_t dots = text.find("..");
        const Int first = parsed(name, text.substr(0, dots), low, high);
        return {first, dots == Text::npos ? first : parsed(name, text.substr(dots + 2), first, high)};
    }

private:
    static Int parsed(const std::string& name, Text text, Int low, Int high) {
        if (Int value = 0; detail::parse(text, low, high, value)) return value;
        detail::stop(detail::misuse, "expected the argument " + detail::span(name, low, high) + ", found " +
                                         detail::quote(text));
    }

    std::vector<std::string> words_;
};

/// Tokens reads one of a Judge's three files as tokens that any white space separates. A token that is
/// missing or not as expected ends the program, as reject() does. The `name` in each call names the value in
/// the message. A read never waits for more than the character after its token, so an interactor can use it.
class Tokens {
public:
    /// Names the part of the file that is being read, such as "case 3". Later messages start with that name.
    void enter(const std::string& part) { part_ = part + ": "; }

    /// Reads an integer from `low` to `high`. Leading zeros are allowed, but a plus sign is not. The value
    /// must also fit Number.
    template <class Number = Int>
    Number integer(Text name, Int low = LLONG_MIN, Int high = LLONG_MAX) {
        detail::narrow_to<Number>(low, high);
        const std::string token = next(longest_number);
        Int value = 0;
        if (token.size() > longest_number || !detail::parse(token, low, high, value))
            expected(detail::span(name, low, high), token);
        return static_cast<Number>(value);
    }

    /// Reads a number from `low` to `high`, such as "3", "-0.25" or "2.5e-1". "nan" and "inf" are faults.
    double decimal(Text name, double low, double high) {
        const std::string token = next(longest_number);
        char* end = nullptr;
        const double value = std::strtod(token.c_str(), &end);
        const bool is_number =
            !token.empty() && !*end && token.find_first_not_of("0123456789+-.eE") == Text::npos;
        if (token.size() > longest_number || !is_number || value < low || value > high)
            expected(detail::span(name, low, high), token);
        return value;
    }

    /// Reads any token of at most `longest` characters.
    std::string word(Text name, std::size_t longest) {
        std::string token = next(longest);
        if (token.empty() || token.size() > longest)
            expected(text_of(name, "of at most", longest, "characters"), token);
        return token;
    }

    /// Reads a token that must equal one of `choices`, in the same case.
    std::string choice(Text name, const std::vector<Text>& choices) {
        std::string token = next(longest_number);
        if (std::count(choices.begin(), choices.end(), token) == 0)
            expected(text_of(name, "(one of", choices) + ")", token);
        return token;
    }

    /// Reports a fault in this file, and exits. A fault in the submission's output is a wrong answer. A fault
    /// in the input or answer file is a judge error, because the package is to blame.
    [[noreturn]] void reject(const std::string& message) const {
        conclude(source_.empty() ? detail::rejected : detail::misuse, source_ + part_ + message);
    }

private:
    friend class Judge;
    static constexpr std::size_t longest_number = 1000;

    Tokens(std::FILE* file, std::string source, std::string feedback)
        : file_(file), source_(std::move(source)), feedback_(std::move(feedback)) {
        if (!file_) reject("cannot be opened");
    }

    /// Returns the next token, or "" at the end of the file. A token that is too long is cut off after
    /// `longest` + 1 characters, so that endless output cannot fill the memory.
    std::string next(std::size_t longest) {
        std::string token;
        for (int c = 0; token.size() <= longest && (c = std::getc(file_)) != EOF;) {
            if (c != ' ' && (c < '\t' || c > '\r'))
                token += static_cast<char>(c);
            else if (!token.empty())
                break;
        }
        return token;
    }

    [[noreturn]] void expected(const std::string& what, const std::string& token) const {
        reject("expected " + what + ", found " + (token.empty() ? "nothing more" : detail::quote(token)));
    }

    [[noreturn]] void conclude(detail::Status status, const std::string& message) const {
        detail::write_file(feedback_ + "/judgemessage.txt", message + "\n");
        std::exit(status);
    }

    std::FILE* file_;
    // `source_` names the file in messages, and is empty for the submission's output. `feedback_` is the path
    // of the feedback folder.
    std::string source_, feedback_, part_;
};

/// A Judge gives an output validator or interactor its files, and reports its verdict. The program is run as
///
///     VALIDATOR INPUT ANSWER FEEDBACK_DIR [FLAG...] < OUTPUT
///
/// The program must end by accepting or rejecting. Returning from `main` is a judge error. The verdict's
/// message is written to judgemessage.txt in the feedback folder.
class Judge {
public:
    Judge(int argc, char** argv) : Judge(std::vector<std::string>(argv, argv + argc)) {}

    /// The flags are the test's `output_validator_args`.
    std::vector<std::string> flags;
    /// These members read the test's input file, the test's answer file and the submission's output.
    Tokens input, answer, output;

    /// Sends the values to an interactive submission as one line, and flushes it. If the submission has
    /// ended, the line is dropped, and the submission is judged by what it printed.
    template <class... Values>
    void tell(const Values&... values) const {
        print_line(values...);
        std::fflush(stdout);
    }

    /// Accepts the output, and exits with status 42. If the output still has an unread token, this function
    /// and the two below reject it instead.
    [[noreturn]] void accept(const std::string& message) { finish(message, "", 0); }
    /// Accepts the output, and gives the test `score` points.
    [[noreturn]] void accept_with_score(double score, const std::string& message) {
        finish(message, "score.txt", score);
    }
    /// Accepts the output, and gives the test a share of its points, such as 0.5 for half.
    [[noreturn]] void accept_with_multiplier(double share, const std::string& message) {
        finish(message, "score_multiplier.txt", share);
    }
    /// Rejects the output as a wrong answer, and exits with status 43.
    [[noreturn]] void reject(const std::string& message) const { output.reject(message); }

private:
    explicit Judge(const std::vector<std::string>& words)
        : flags(flags_of(words)),
          input(std::fopen(words[1].c_str(), "rb"), "the input file: ", words[3]),
          answer(std::fopen(words[2].c_str(), "rb"), "the answer file: ", words[3]),
          output(stdin, "", words[3]) {
#ifdef SIGPIPE
        // Without this call, tell() would kill the interactor if the submission has already ended.
        std::signal(SIGPIPE, SIG_IGN);
#endif
    }

    static std::vector<std::string> flags_of(const std::vector<std::string>& words) {
        if (words.size() < 4)
            detail::stop(detail::misuse, "usage: VALIDATOR INPUT ANSWER FEEDBACK_DIR [FLAG...] < OUTPUT");
        return {words.begin() + 4, words.end()};
    }

    [[noreturn]] void finish(const std::string& message, const std::string& score_file, double score) {
        output.part_.clear();
        if (const std::string token = output.next(Tokens::longest_number); !token.empty())
            output.expected("nothing more", token);
        if (!score_file.empty())
            detail::write_file(output.feedback_ + "/" + score_file, text_of(score) + "\n");
        output.conclude(detail::accepted, message);
    }
};

}  // namespace kit

// A problem setter's kit, for generators, input validators, output validators and interactors. It needs
// C++17. kit.py has the same names, messages and random numbers.
#pragma once

#include <algorithm>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kit {

using Int = long long;
using Text = std::string_view;
using Edges = std::vector<std::pair<Int, Int>>;

inline constexpr Text lowercase = "abcdefghijklmnopqrstuvwxyz";
inline constexpr Text uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr Text digits = "0123456789";

/// Numbers, text, and vectors or pairs of them, with spaces between. A double is as short as is exact.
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
        text.assign(buffer,
                    std::to_chars(buffer, std::end(buffer), 0.0 + value, std::chars_format::fixed).ptr);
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

template <class... Values>
void print_line(const Values&... values) {
    std::puts(text_of(values...).c_str());
}

template <class Line>
void print_lines(const std::vector<Line>& lines) {
    for (const Line& line : lines) print_line(line);
}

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

/// Short and safe to print, whatever `text` holds.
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

/// Below, at or above zero, as `token` is to `bound`. Digits decide where doubles cannot.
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

}  // namespace detail

/// Reads a test's input, and allows only one way to write it. The first fault ends the program.
class Reader {
public:
    template <class Number = Int>
    Number integer(Text name, Int low, Int high) {
        const Text token = next_token();
        Int value = 0;
        if (!detail::parse(token, low, high, value) || !is_plain(token, 0, 0))
            expected(detail::span(name, low, high));
        return static_cast<Number>(bounded(name, value, low, high));
    }

    /// A whole line, with its line break.
    std::vector<Int> integers(Text name, Int count, Int low, Int high) {
        std::vector<Int> values;
        for (Int index = 0; index < count; ++index) {
            if (index > 0) space();
            values.push_back(integer(name, low, high));
        }
        line_break();
        return values;
    }

    /// The digits are those after the point.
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

    std::string word(Text name, Text alphabet, Int shortest, Int longest) {
        return spelled(name, next_token(), alphabet, shortest, longest);
    }

    /// A whole line. Its line break is read, but not returned.
    std::string line(Text name, Text alphabet, Int shortest, Int longest) {
        std::string text = spelled(name, take_until(text_.find('\n', next_)), alphabet, shortest, longest);
        line_break();
        return text;
    }

    void space() {
        if (!skip(" ")) expected("a space");
    }
    void line_break() {
        if (!skip("\n")) expected("a line break");
    }
    void end_of_file() {
        if (!next_token().empty() || next_ < text_.size()) expected("the end of the file");
    }

    /// Reads `text` only if it comes next, as an end marker may.
    bool skip(Text text) {
        mark_ = next_;
        if (Text(text_).substr(next_, text.size()) == text) next_ += text.size();
        return next_ > mark_;
    }

    /// Bounds a value that is worked out rather than read, such as a total.
    Int bounded(Text name, Int value, Int low, Int high) {
        if (value < low || value > high)
            fail("expected " + detail::span(name, low, high) + ", found " + text_of(value));
        note(name, low, high, value == low, value == high);
        return value;
    }

    /// A fault is placed at the start of what was read last.
    void require(bool condition, Text message) const {
        if (!condition) fail(message);
    }

    /// The whole of an input validator: `read` takes a Reader, and the file must end where it stops.
    template <class Read>
    friend void validate(Read read);

private:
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

    /// No plus sign, leading zero, exponent or negative zero.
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
    std::size_t mark_ = 0, next_ = 0;
    std::map<std::string, std::pair<Bound, Bound>, std::less<>> bounds_;
};

template <class Read>
void validate(Read read) {
    Reader reader;
    read(reader);
    reader.end_of_file();
    const char* const log = std::getenv("TEST_OVERVIEW_LOG");
    if (log && *log) detail::write_file(log, reader.overview());
    std::exit(detail::accepted);
}

/// SplitMix64. Draw at most once in an expression: compilers differ in their order of evaluation.
/// Ranges include both ends, and vertices count from 1.
class Random {
public:
    explicit Random(Int seed) : state_(Bits(seed)) {}

    template <class Number = Int>
    Number between(Int low, Int high) {
        if (low > high) detail::stop(detail::misuse, detail::span("there is no number", low, high));
        const Bits count = Bits(high) - Bits(low) + 1;
        Bits bits = next();
        // The first 2^64 mod count values would favour small results. A count of 0 stands for 2^64.
        while (bits < count && bits < -count % count) bits = next();
        const Bits value = Bits(low) + (count == 0 ? bits : bits % count);
        return static_cast<Number>(value);
    }

    template <class Number>
    Number below(Number count) {
        return between<Number>(0, Int(count) - 1);
    }
    bool chance(Int percent) { return below(100) < percent; }
    /// At least 0 and less than 1.
    double real() { return double(next() >> 11) * 0x1p-53; }

    template <class Items>
    auto pick(const Items& items) {
        if constexpr (std::is_convertible_v<Items, Text>)
            return Text(items)[below(Text(items).size())];
        else
            return items[below(std::size(items))];
    }

    template <class Items>
    void shuffle(Items& items) {
        for (std::size_t size = std::size(items); size > 1; --size)
            std::swap(items[size - 1], items[below(size)]);
    }

    /// Distinct numbers in random order: the start of a shuffle that stores only what it has moved.
    std::vector<Int> sample(Int count, Int low, Int high) {
        if (count < 0 || (count > 0 && (low > high || Bits(count - 1) > Bits(high) - Bits(low))))
            detail::stop(detail::misuse,
                         detail::span(text_of("there are no", count, "distinct numbers"), low, high));
        std::unordered_map<Int, Int> moved;
        return repeat(count, [&](Int index) {
            const Int place = between(low + index, high);
            Int& chosen = moved.try_emplace(place, place).first->second;
            const auto front = moved.find(low + index);
            return std::exchange(chosen, front == moved.end() ? low + index : front->second);
        });
    }

    std::vector<Int> permutation(Int n) {
        std::vector<Int> values = repeat(n, [](Int index) { return index + 1; });
        shuffle(values);
        return values;
    }

    std::vector<Int> array(Int n, Int low, Int high) {
        return repeat(n, [&](Int) { return between(low, high); });
    }

    /// A character that `alphabet` holds twice is twice as likely.
    std::string string(Int length, Text alphabet) {
        const std::vector<char> letters = repeat(length, [&](Int) { return pick(alphabet); });
        return {letters.begin(), letters.end()};
    }

    std::vector<std::string> grid(Int rows, Int columns, Text alphabet) {
        return repeat(rows, [&](Int) { return string(columns, alphabet); });
    }

    /// Every labelled tree is equally likely.
    Edges tree(Int n) { return graph(n, n - 1, true); }

    /// Each vertex hangs from one of the `reach` before it, so 1 gives a path.
    Edges deep_tree(Int n, Int reach) {
        return disguised(n,
                         grow(n, [&](Int last) { return between(std::max(1LL, last + 1 - reach), last); }));
    }

    /// Each vertex hangs from one of the first `hubs`, so 1 gives a star.
    Edges shallow_tree(Int n, Int hubs) {
        return disguised(n, grow(n, [&](Int last) { return between(1, std::min(hubs, last)); }));
    }

    /// Undirected, with no loop or repeated edge.
    Edges graph(Int n, Int m, bool connected = false) {
        const Int fewest = connected ? n - 1 : 0, most = n * (n - 1) / 2;
        if (n < 1 || m < fewest || m > most) {
            const char* const kind = connected ? "no connected simple graph has" : "no simple graph has";
            detail::stop(detail::misuse, text_of(kind, n, "vertices and", m, "edges"));
        }
        // Aldous's construction, which is uniform once the labels are shuffled.
        Edges edges = grow(fewest + 1, [&](Int last) { return std::min(between(1, n), last); });
        // Pairs are numbered by their distance round a circle. Of m pairs, enough are outside the tree.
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

    /// `parent_among(last)` chooses the parent of vertex `last + 1`.
    template <class Choose>
    static Edges grow(Int n, Choose parent_among) {
        return repeat(n - 1, [&](Int index) { return std::pair(parent_among(index + 1), index + 2); });
    }

    /// Shuffles the labels, the edges, and the two ends of each.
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

struct Range {
    Int low = 0, high = 0;

    template <class Number = Int>
    Number draw(Random& random) const {
        return random.between<Number>(low, high);
    }
};

/// A command line of words such as `n=10`. One that is missing or out of bounds ends the program.
class Arguments {
public:
    Arguments(int argc, char** argv) : words_(argv + 1, argv + argc) {}

    std::string word(const std::string& name) const {
        for (const std::string& given : words_) {
            if (given.substr(0, given.find('=') + 1) == name + "=") return given.substr(name.size() + 1);
        }
        detail::stop(detail::misuse, "expected the argument " + name + "=...");
    }

    template <class Number = Int>
    Number integer(const std::string& name, Int low = LLONG_MIN, Int high = LLONG_MAX) const {
        return static_cast<Number>(parsed(name, word(name), low, high));
    }

    /// `name=2..20`, or `name=7` for a range of one value.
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

/// Reads tokens between any white space, and trusts none. It waits for nothing past the end of a token.
class Tokens {
public:
    /// Names the part being read, such as "case 3", in later messages.
    void enter(const std::string& part) { part_ = part + ": "; }

    template <class Number = Int>
    Number integer(Text name, Int low = LLONG_MIN, Int high = LLONG_MAX) {
        const std::string token = next(longest_number);
        Int value = 0;
        if (token.size() > longest_number || !detail::parse(token, low, high, value))
            expected(detail::span(name, low, high), token);
        return static_cast<Number>(value);
    }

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

    std::string word(Text name, std::size_t longest) {
        std::string token = next(longest);
        if (token.empty() || token.size() > longest)
            expected(text_of(name, "of at most", longest, "characters"), token);
        return token;
    }

    std::string choice(Text name, const std::vector<Text>& choices) {
        std::string token = next(longest_number);
        if (std::count(choices.begin(), choices.end(), token) == 0)
            expected(text_of(name, "(one of", choices) + ")", token);
        return token;
    }

    /// A wrong answer if this is the submission's output, and else the package's fault.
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

    /// Empty at the end of the file, and cut short once it is too long.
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
    std::string source_, feedback_, part_;
};

/// An output validator or interactor. It must end in a verdict; returning from `main` is a judge error.
class Judge {
public:
    Judge(int argc, char** argv) : Judge(std::vector<std::string>(argv, argv + argc)) {}

    /// The test's `output_validator_args`.
    std::vector<std::string> flags;
    Tokens input, answer, output;

    /// Sends a line to an interactive submission at once.
    template <class... Values>
    void tell(const Values&... values) const {
        print_line(values...);
        std::fflush(stdout);
    }

    /// Each way to accept rejects instead if the output goes on.
    [[noreturn]] void accept(const std::string& message) { finish(message, "", 0); }
    [[noreturn]] void accept_with_score(double score, const std::string& message) {
        finish(message, "score.txt", score);
    }
    [[noreturn]] void accept_with_multiplier(double share, const std::string& message) {
        finish(message, "score_multiplier.txt", share);
    }
    [[noreturn]] void reject(const std::string& message) const { output.reject(message); }

private:
    explicit Judge(const std::vector<std::string>& words)
        : flags(flags_of(words)),
          input(std::fopen(words[1].c_str(), "rb"), "the input file: ", words[3]),
          answer(std::fopen(words[2].c_str(), "rb"), "the answer file: ", words[3]),
          output(stdin, "", words[3]) {
#ifdef SIGPIPE
        // A submission that has ended must not take the judge with it at the next reply.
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

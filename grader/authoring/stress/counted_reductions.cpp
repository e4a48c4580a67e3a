#include <algorithm>
#include <set>

#include "authoring/stress/labels.hpp"
#include "authoring/stress/reductions.hpp"
#include "base/checked_value.hpp"

namespace grader::authoring {
namespace {

constexpr std::size_t widest_header = 6;

/// Describes the parts of an input that depend on one count. For example, a count n may govern n rows, and a
/// line of n tokens.
struct Axis {
    TokenPlace count;
    std::size_t items = 0;
    /// There is one entry fewer than there are items in a list such as a tree's parents, where the first item
    /// has none.
    std::size_t entries = 0;
    std::size_t per_item = 1;
    /// Holds the first line of each block of lines that has a line for each entry.
    std::vector<std::size_t> rows{};
    /// These members locate the lists: lines with a token for each entry, or tokens with a character for each
    /// entry.
    std::size_t first_list = 0;
    std::size_t lists = 0;
    std::size_t first_token = 0;
};

void drop_from_list(InputLine& line, const Axis& axis, const Dropped& dropped) {
    if (line.width() == axis.first_token + axis.entries * axis.per_item)
        return drop_entries(line.tokens, axis.first_token, dropped, axis.per_item);
    for (std::size_t token = axis.first_token; token < line.width(); ++token)
        drop_entries(line.tokens[token], 0, dropped);
}

/// Replaces a line's numbers by their ranks, counted from `base`, so that a permutation stays a permutation
/// after entries were dropped.
void replace_by_ranks(InputText& text, std::size_t line, std::int64_t base) {
    std::vector<std::pair<std::int64_t, std::size_t>> values(text.lines[line].width());
    for (std::size_t token = 0; token < values.size(); ++token)
        values[token] = {checked_value(text.number({line, token})), token};
    std::ranges::sort(values);
    for (const auto& [value, token] : values) text.set({line, token}, base++);
}

/// Returns the line's smallest number if that is 0 or 1 and the line is a permutation of consecutive numbers.
/// Returns nothing for any other line.
std::optional<std::int64_t> permutation_base(const InputText& text, std::size_t line) {
    std::set<std::int64_t> values;
    const std::size_t width = text.lines[line].width();
    for (std::size_t token = 0; token < width; ++token)
        values.insert(text.number({line, token}).value_or(-1));
    const bool is_run =
        width > 1 && values.size() == width && *values.rbegin() - *values.begin() + 1 == std::ssize(values);
    return is_run && (*values.begin() == 0 || *values.begin() == 1) ? std::optional(*values.begin())
                                                                    : std::nullopt;
}

InputText without_items(InputText text, const Axis& axis, const Dropped& dropped, const Labels& labels) {
    Dropped items = dropped;
    items.insert(items.begin(), axis.items - axis.entries, false);
    std::vector<std::optional<std::int64_t>> bases(axis.lists);
    for (std::size_t list = 0; list < axis.lists && axis.first_token == 0; ++list)
        bases[list] = permutation_base(text, axis.first_list + list);
    Labels others = labels;
    std::erase_if(others.places, [&](TokenPlace place) {
        return place.line - axis.first_list < axis.lists && bases[place.line - axis.first_list];
    });
    others.renumber(text, places_without(items));

    text.set(axis.count, std::ranges::count(items, false));
    for (std::size_t list = 0; list < axis.lists; ++list) {
        drop_from_list(text.lines[axis.first_list + list], axis, dropped);
        if (bases[list]) replace_by_ranks(text, axis.first_list + list, checked_value(bases[list]));
    }
    for (auto start = axis.rows.rbegin(); start != axis.rows.rend(); ++start)
        drop_entries(text.lines, *start, dropped, axis.per_item);
    return text;
}

/// Gathers the reductions for one count.
class AxisFinder {
public:
    AxisFinder(const InputText& text, TokenPlace count, std::size_t items, std::vector<Reduction>& reductions)
        : text_(text),
          count_(count),
          items_(items),
          end_(text.end_of_dataset(count.line)),
          reductions_(reductions) {}

    void in_own_line() {
        const Axis axis{.count = count_,
                        .items = items_,
                        .entries = items_,
                        .first_list = count_.line,
                        .lists = 1,
                        .first_token = count_.token + 1};
        if (holds_list(count_.line, axis)) add(axis, items_ > widest_header);
    }

    void from_line(std::size_t start) {
        for (const auto& [entries, per_item] :
             {std::pair<std::size_t, std::size_t>{items_, 1}, {items_ - 1, 1}, {items_, 2}}) {
            if (entries == 0) continue;
            const Axis axis{count_, items_, entries, per_item};
            add_rows(axis, start);
            add_lists(axis, start);
        }
    }

private:
    bool holds_list(std::size_t line, const Axis& axis) const {
        if (line >= end_ || text_.lines[line].width() <= axis.first_token) return false;
        const std::vector<std::string>& tokens = text_.lines[line].tokens;
        if (tokens.size() == axis.first_token + axis.entries * axis.per_item) return true;
        const auto fits = [&](const std::string& token) { return token.size() == axis.entries; };
        return axis.per_item == 1 && axis.entries > 1 && tokens.size() <= axis.first_token + 2 &&
               std::all_of(tokens.begin() + static_cast<std::ptrdiff_t>(axis.first_token), tokens.end(),
                           fits);
    }

    /// Counts the consecutive lines from `start` on that have as many tokens as that line.
    std::size_t run_length(std::size_t start) const {
        std::size_t end = start;
        while (end < end_ && text_.lines[end].width() == text_.lines[start].width()) ++end;
        return end - start;
    }

    bool starts_run(std::size_t line) const {
        return line == count_.line + 1 || text_.lines[line - 1].width() != text_.lines[line].width();
    }
    bool is_last(std::size_t end) const {
        return end == end_ || (end + 1 == text_.size() && text_.has_terminator());
    }

    void add_rows(Axis axis, std::size_t start) {
        const std::size_t length = axis.entries * axis.per_item;
        if (start + length > end_) return;
        const std::size_t run = run_length(start);
        if (run < length && !is_last(start + length) && (start > count_.line + 1 || axis.entries < items_))
            return;
        axis.rows = {start};
        const bool is_plain = axis.per_item == 1 && axis.entries == items_;
        const bool is_whole_run =
            starts_run(start) && (run == length || (run > length && is_last(start + length)));
        Axis square = axis;
        square.first_list = start;
        square.lists = length;
        const bool is_square =
            is_plain && run >= length && holds_list(start, square) && holds_list(start + length - 1, square);
        // Dropping rows and columns together is the evident guess only if the header is a single count. With
        // a count for each side, the grid is square only by chance.
        if (is_square) add(square, is_whole_run && text_.lines[count_.line].width() == 1);
        add(axis, is_plain && is_whole_run &&
                      (!is_square || (count_.token == 0 && text_.lines[count_.line].width() > 1)));
        if (!is_plain || run < 2 * length) return;
        axis.rows.push_back(start + length);
        add(axis, false);
    }

    void add_lists(Axis axis, std::size_t start) {
        std::size_t most = 0;
        while (holds_list(start + most, axis)) ++most;
        if (most == 0) return;
        std::set<std::size_t, std::greater<>> choices = {1, most};
        for (std::size_t token = 0; token < std::min(text_.lines[count_.line].width(), widest_header);
             ++token) {
            const auto other = static_cast<std::size_t>(text_.number({count_.line, token}).value_or(0));
            if (other > 0 && other < most) choices.insert(other);
        }
        const bool is_plain = axis.entries == items_ && axis.per_item == 1 && start == count_.line + 1;
        // If the header has two equal counts, the second is taken for a grid's width.
        const bool is_repeated =
            text_.number({count_.line, count_.token + 1}) == static_cast<std::int64_t>(items_);
        const bool is_square = most == items_ && most > 1 && text_.lines[count_.line].width() == 1;
        axis.first_list = start;
        for (const std::size_t lists : choices) {
            axis.lists = lists;
            add(axis, is_plain && lists == most && !is_square && (most == 1 || !is_repeated));
        }
    }

    void add(const Axis& axis, bool is_evident) {
        Reduction reduction{axis.entries, {}, is_evident};
        const bool has_rows =
            !axis.rows.empty() && axis.per_item == 1 && run_length(axis.rows.front()) >= axis.entries;
        reduction.first_data_line = has_rows ? axis.rows.front() : axis.first_list;
        reduction.data_lines = has_rows ? axis.entries * axis.rows.size() : axis.lists;
        const InputText& text = text_;
        reduction.without = [&text, axis](const Dropped& dropped) {
            return without_items(text, axis, dropped, {});
        };
        reductions_.push_back(reduction);
        if (axis.first_token > 0) return;
        if (!labels_) labels_ = Labels::find(text_, count_.line, items_);
        if (labels_->places.empty()) return;
        reduction.without = [&text, axis, labels = *labels_](const Dropped& dropped) {
            return without_items(text, axis, dropped, labels);
        };
        reduction.is_evident = false;
        reductions_.push_back(reduction);
    }

    const InputText& text_;
    TokenPlace count_;
    std::size_t items_;
    std::size_t end_;
    std::vector<Reduction>& reductions_;
    std::optional<Labels> labels_;
};

}  // namespace

std::vector<std::size_t> list_starts(const InputText& text, std::size_t header) {
    const InputLine& line = text.lines[header];
    if (line.is_data || line.width() > widest_header) return {};
    // A list may start within the next three lines, or after the lines that the header's other counts
    // announce.
    std::set<std::size_t> starts = {header + 1, header + 2, header + 3};
    std::size_t sum = 0;
    for (std::size_t token = 0; token + 1 < line.width(); ++token) {
        const auto value = static_cast<std::size_t>(text.number({header, token}).value_or(0));
        if (value == 0 || value > text.size()) continue;
        sum += value;
        starts.insert({header + value, header + value + 1, header + value + 2, header + sum + 1});
    }
    return {starts.begin(), starts.lower_bound(text.end_of_dataset(header))};
}

std::vector<Reduction> counted_reductions(const InputText& text, std::size_t header) {
    constexpr std::int64_t largest_count = 100'000'000;
    std::vector<Reduction> reductions;
    const std::vector<std::size_t> starts = list_starts(text, header);
    for (std::size_t token = 0; token < std::min(text.lines[header].width(), widest_header); ++token) {
        const std::int64_t count = text.number({header, token}).value_or(0);
        if (count < 1 || count > largest_count) continue;
        AxisFinder finder(text, {header, token}, static_cast<std::size_t>(count), reductions);
        finder.in_own_line();
        for (const std::size_t start : starts) finder.from_line(start);
    }
    std::ranges::stable_partition(reductions, &Reduction::is_evident);
    return reductions;
}

}  // namespace grader::authoring

#include "authoring/stress/labels.hpp"

#include <algorithm>
#include <map>

#include "base/checked_value.hpp"

namespace grader::authoring {
namespace {

struct Column {
    std::vector<TokenPlace> places;
    std::int64_t least = INT64_MAX;
    std::int64_t most = INT64_MIN;
};

/// Returns whether a line is a single number between lines of other widths. Such a number is taken for a
/// count of what follows, and not for a label.
bool is_lone_count(const InputText& text, std::size_t header, std::size_t line) {
    const auto is_single = [&](std::size_t at) {
        return at < text.size() && at != header && text.lines[at].width() == 1;
    };
    return is_single(line) && !is_single(line - 1) && !is_single(line + 1);
}

}  // namespace

Labels Labels::find(const InputText& text, std::size_t header, std::size_t items) {
    std::size_t end = text.end_of_dataset(header);
    if (end == text.size() && text.has_terminator()) --end;
    std::map<std::pair<std::size_t, std::size_t>, Column> columns;
    for (std::size_t line = header + 1; line < end; ++line) {
        if (is_lone_count(text, header, line)) continue;
        const std::size_t width = text.lines[line].width();
        // A list on one line is treated as a column of its own.
        const bool is_list = width > 4 || (line == header + 1 && width >= items);
        for (std::size_t token = 0; token < width; ++token) {
            Column& column = columns[is_list ? std::pair(std::size_t{0}, line) : std::pair(width, token)];
            const std::int64_t value = text.number({line, token}).value_or(-1);
            column.places.push_back({line, token});
            column.least = std::min(column.least, value);
            column.most = std::max(column.most, value);
        }
    }
    const auto count = static_cast<std::int64_t>(items);
    const auto fitting = [&](std::int64_t base) {
        Labels labels{{}, base};
        for (const auto& [key, column] : columns) {
            if (column.least >= base && column.most < base + count)
                labels.places.insert(labels.places.end(), column.places.begin(), column.places.end());
        }
        return labels;
    };
    const Labels from_zero = fitting(0);
    const Labels from_one = fitting(1);
    return from_zero.places.size() > from_one.places.size() ? from_zero : from_one;
}

void Labels::renumber(InputText& text, const std::vector<std::size_t>& successors) const {
    for (const TokenPlace place : places) {
        const auto item = static_cast<std::size_t>(checked_value(text.number(place)) - base);
        text.set(place, static_cast<std::int64_t>(successors.at(item)) + base);
    }
}

std::vector<std::size_t> places_without(const Dropped& dropped) {
    std::vector<std::size_t> places;
    places.reserve(dropped.size());
    std::size_t kept = 0;
    for (const bool goes : dropped) {
        kept += goes ? 0 : 1;
        places.push_back(std::max<std::size_t>(kept, 1) - 1);
    }
    return places;
}

}  // namespace grader::authoring

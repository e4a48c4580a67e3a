#include <algorithm>

#include "authoring/stress/reductions.hpp"

namespace grader::authoring {
namespace {

/// Describes the lines from the first dataset's start to the last dataset's end. A dataset is one of several
/// test cases in one input.
struct Stretch {
    std::size_t first = 0;
    std::size_t end = 0;
    /// Holds the number in line 0, if that line counts the datasets.
    std::optional<std::int64_t> count{};
};

std::vector<Stretch> possible_stretches(const InputText& text) {
    std::vector<Stretch> stretches;
    if (text.size() < 3) return stretches;
    if (text.lines[0].width() == 1 && text.number({0, 0}) > 0)
        stretches.push_back({1, text.size(), text.number({0, 0})});
    if (text.has_terminator()) stretches.push_back({0, text.size() - 1});
    stretches.push_back({0, text.size()});
    return stretches;
}

/// Divides the stretch into datasets. A dataset's number of lines is `fixed`, plus some of the numbers in its
/// first line. The bit mask `counts` selects those numbers by position. For example, with fixed = 1 and
/// counts = 2, the line "5 3" starts a dataset of four lines. Returns no bounds if the text does not divide
/// like that.
DatasetBounds divide(const InputText& text, const Stretch& stretch, unsigned counts, std::size_t fixed) {
    DatasetBounds bounds = {stretch.first};
    for (std::size_t line = stretch.first; line < stretch.end; bounds.push_back(line)) {
        if (text.lines[line].width() != text.lines[stretch.first].width()) return {};
        std::size_t length = fixed;
        for (unsigned token = 0; counts >> token != 0; ++token) {
            const auto value = static_cast<std::size_t>(text.number({line, token}).value_or(-1));
            if ((counts >> token & 1U) == 0) continue;
            if (value > text.size()) return {};
            length += value;
        }
        if (length == 0) return {};
        line += length;
    }
    const std::int64_t found = std::ssize(bounds) - 1;
    return bounds.back() == stretch.end && found > 1 && stretch.count.value_or(found) == found
               ? bounds
               : DatasetBounds();
}

}  // namespace

std::vector<DatasetBounds> guess_datasets(const InputText& text) {
    constexpr std::size_t max_guesses = 6;
    std::vector<DatasetBounds> guesses;
    for (const Stretch& stretch : possible_stretches(text)) {
        for (const unsigned counts : {1U, 2U, 3U, 4U, 5U, 6U, 0U}) {
            // Datasets of one line each are skipped, because they are plain rows.
            for (std::size_t fixed = counts == 0 ? 2 : 0; fixed <= 5 && guesses.size() < max_guesses;
                 ++fixed) {
                DatasetBounds bounds = divide(text, stretch, counts, fixed);
                if (!bounds.empty() && std::ranges::count(guesses, bounds) == 0)
                    guesses.push_back(std::move(bounds));
            }
        }
    }
    return guesses;
}

DatasetBounds learn_datasets(const InputText& text, const std::function<bool(const InputText&)>& is_valid) {
    constexpr std::size_t max_lines = 2000;
    if (text.size() > max_lines) return {};
    for (const Stretch& stretch : possible_stretches(text)) {
        DatasetBounds bounds = {stretch.first};
        for (std::size_t line = stretch.first + 1; line < stretch.end && stretch.count != std::ssize(bounds);
             ++line) {
            if (text.lines[line].is_data || text.lines[line].width() != text.lines[stretch.first].width())
                continue;
            InputText start = text;
            drop_entries(start.lines, line, Dropped(stretch.end - line, true));
            if (stretch.count) start.set({0, 0}, std::ssize(bounds));
            if (is_valid(start)) bounds.push_back(line);
        }
        bounds.push_back(stretch.end);
        if (bounds.size() > 2) return bounds;
    }
    return {};
}

Reduction dataset_reduction(const InputText& text, const DatasetBounds& bounds) {
    const auto without = [&text, bounds](const Dropped& dropped) {
        InputText rest = text;
        Dropped lines;
        for (std::size_t dataset = 0; dataset < dropped.size(); ++dataset) {
            rest.lines[bounds[dataset]].starts_dataset = true;
            lines.insert(lines.end(), bounds[dataset + 1] - bounds[dataset], dropped[dataset]);
        }
        if (bounds.front() == 1 && rest.number({0, 0})) rest.set({0, 0}, std::ranges::count(dropped, false));
        drop_entries(rest.lines, bounds.front(), lines);
        return rest;
    };
    return {bounds.size() - 1, without, bounds.front() == 1 && bounds.size() > 3};
}

}  // namespace grader::authoring

// Holds the positions of the labels in an input: the numbers that are indices into a list, such as the ends
// of a range or of an edge.
#pragma once

#include <cstdint>
#include <vector>

#include "authoring/stress/input_text.hpp"

namespace grader::authoring {

struct Labels {
    std::vector<TokenPlace> places;
    /// This is the first item's label, which is 0 or 1.
    std::int64_t base = 1;

    /// Finds the numbers after line `header`, in its dataset, that may stand for one of `items` items. A
    /// column of equally wide lines counts only if all its numbers are in range.
    static Labels find(const InputText& text, std::size_t header, std::size_t items);

    /// Replaces the label of each item i by the label of the item `successors[i]`.
    void renumber(InputText& text, const std::vector<std::size_t>& successors) const;
};

/// Returns each item's position among the items that stay. A dropped item gets the position of the last kept
/// item before it.
std::vector<std::size_t> places_without(const Dropped& dropped);

}  // namespace grader::authoring

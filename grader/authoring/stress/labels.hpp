// Numbers in an input that stand for items of a list, such as the ends of a range or of an edge.
#pragma once

#include <cstdint>
#include <vector>

#include "authoring/stress/input_text.hpp"

namespace grader::authoring {

struct Labels {
    std::vector<TokenPlace> places;
    /// The first item's label: 0 or 1.
    std::int64_t base = 1;

    /// Those after line `header` in its dataset that may stand for one of `items`. A column of equally wide
    /// lines counts only if all its numbers may.
    static Labels find(const InputText& text, std::size_t header, std::size_t items);

    /// Gives each the label of the item that takes its own item's place.
    void renumber(InputText& text, const std::vector<std::size_t>& successors) const;
};

/// For each item, its place among those that stay. One that goes gets the place of the last before it.
std::vector<std::size_t> places_without(const Dropped& dropped);

}  // namespace grader::authoring

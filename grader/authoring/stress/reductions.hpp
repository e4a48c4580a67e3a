// Guesses at what can be taken out of an input.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "authoring/stress/input_text.hpp"

namespace grader::authoring {

/// For the counts in this line: the rows, lists, strings and grids that each may announce. Evident ones
/// first.
std::vector<Reduction> counted_reductions(const InputText& text, std::size_t header);

/// If this line may announce a graph: removing vertices, and contracting edges.
std::vector<Reduction> graph_reductions(const InputText& text, std::size_t header);

/// The lines at which a list that this line announces may start.
std::vector<std::size_t> list_starts(const InputText& text, std::size_t header);

/// Lines, tokens, characters and columns that nothing announces.
std::vector<Reduction> free_reductions(const InputText& text);

/// Where each dataset starts, and then where the last one ends. If the first starts at line 1, line 0 counts
/// them.
using DatasetBounds = std::vector<std::size_t>;

/// From the shape alone: each dataset has as many lines as its first says, in the same way. Likeliest first.
std::vector<DatasetBounds> guess_datasets(const InputText& text);
/// For datasets of any shape: a valid input can end only where one does. Empty if there are none.
DatasetBounds learn_datasets(const InputText& text, const std::function<bool(const InputText&)>& is_valid);
Reduction dataset_cut(const InputText& text, const DatasetBounds& bounds);

}  // namespace grader::authoring

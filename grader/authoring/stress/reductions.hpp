// This file guesses what can be taken out of an input. A count "announces" the lines or tokens whose number
// it gives.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "authoring/stress/input_text.hpp"

namespace grader::authoring {

/// Returns reductions for the rows, lists, strings and grids that each count in the line `header` may
/// announce. The evident reductions come first.
std::vector<Reduction> counted_reductions(const InputText& text, std::size_t header);

/// Returns reductions that remove vertices and contract edges, if the line `header` may announce a graph.
std::vector<Reduction> graph_reductions(const InputText& text, std::size_t header);

/// Returns the lines at which a list that the line `header` announces may start.
std::vector<std::size_t> list_starts(const InputText& text, std::size_t header);

/// Returns reductions for the lines, tokens, characters and columns that no count announces.
std::vector<Reduction> free_reductions(const InputText& text);

/// Holds the line at which each dataset (one of several test cases in one input) starts, and then the line at
/// which the last one ends. If the first starts at line 1, line 0 counts the datasets.
using DatasetBounds = std::vector<std::size_t>;

/// Guesses the datasets from the shape alone, assuming that every dataset's first line gives the dataset's
/// length in the same way. The likeliest guess comes first.
std::vector<DatasetBounds> guess_datasets(const InputText& text);
/// Finds datasets of any shape by asking the validator, since a valid input can end only where a dataset
/// ends. Returns no bounds if there are no datasets.
DatasetBounds learn_datasets(const InputText& text, const std::function<bool(const InputText&)>& is_valid);
Reduction dataset_reduction(const InputText& text, const DatasetBounds& bounds);

}  // namespace grader::authoring

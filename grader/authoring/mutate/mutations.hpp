// This file lists the small faults that can be put into a source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/bundle.hpp"

namespace grader::authoring {

enum class MutationKind {
    comparison,
    off_by_one,
    constant,
    narrower_integer,
    min_max,
    operation,
    dropped_statement
};

/// Returns the kind's name, such as "off-by-one".
std::string_view to_string(MutationKind kind);

struct Mutation {
    std::string file;
    MutationKind kind = MutationKind::comparison;
    /// This is the offset in the file at which `replacement` takes the place of `original`.
    std::size_t offset = 0;
    std::string original;
    std::string replacement;

    /// Returns the mutation's line, counted from 1.
    int line_in(std::string_view source) const;
    std::string applied_to(std::string source) const {
        return source.replace(offset, original.size(), replacement);
    }
};

/// Returns the mutations in the order of the file, which is in C, C++ or Java unless `is_python`. Some of
/// them will not compile.
std::vector<Mutation> mutations_of(const File& source, bool is_python);

}  // namespace grader::authoring

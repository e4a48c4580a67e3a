#pragma once

#include "course/similarity/similarity.hpp"
#include "support/made_up_class.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

using IndexPair = std::pair<std::size_t, std::size_t>;

inline std::vector<IndexPair> indices_of(const std::vector<course::SimilarPair>& pairs) {
    std::vector<IndexPair> indices;
    indices.reserve(pairs.size());
    for (const course::SimilarPair& pair : pairs) indices.emplace_back(pair.first, pair.second);
    return indices;
}

inline course::Document document_of(const std::string& file_name, const std::string& source) {
    return {"id", "", {{file_name, false, source}}};
}

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (; times > 0; --times) result += text;
    return result;
}

}  // namespace grader::testing

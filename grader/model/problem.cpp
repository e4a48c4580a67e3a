#include "model/problem.hpp"

#include <fnmatch.h>

#include "base/encoding.hpp"

namespace grader {

Blob DataFile::read() const {
    if (content_) return *content_;
    const Blob bytes = Blob::read(path_);
    return decode_ ? Blob(decode_unicode(bytes.view())) : bytes;
}

bool is_selected_by(const std::string& name, const std::string& pattern) {
    return name == pattern || ::fnmatch(pattern.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
}

}  // namespace grader

#include "model/problem.hpp"

#include <fnmatch.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

/// "{a,b}" becomes "@(a|b)", with or without spaces in it.
std::string as_extended_glob(const std::string& pattern) {
    std::string glob;
    int depth = 0;
    for (const char c : pattern) {
        if (c == '{') {
            glob += "@(";
            ++depth;
        } else if (depth > 0 && (c == ',' || c == '}')) {
            glob += c == ',' ? '|' : ')';
            depth -= c == '}' ? 1 : 0;
        } else if (depth == 0 || c != ' ') {
            glob += c;
        }
    }
    return glob;
}

}  // namespace

Blob DataFile::read() const {
    if (content_) return *content_;
    const Blob bytes = Blob::refer_to(path_);
    return decode_ ? Blob(replace_all(decode_unicode(bytes.view()), "\r\n", "\n")) : bytes;
}

bool matches_whole(const std::string& name, const std::string& pattern) {
    return name == pattern ||
           ::fnmatch(as_extended_glob(pattern).c_str(), name.c_str(), FNM_PATHNAME | FNM_EXTMATCH) == 0;
}

bool is_selected_by(const std::string& name, const std::string& pattern) {
    const std::size_t slash = name.rfind('/');
    return matches_whole(name, pattern) ||
           (slash != std::string::npos && is_selected_by(name.substr(0, slash), pattern));
}

std::vector<const Submission*> Problem::own_programs() const {
    std::vector<const Submission*> programs;
    programs.reserve(checkers.size());
    for (const Submission& checker : checkers) programs.push_back(&checker);
    for (const auto* program : {&interactor, &static_validator, &custom_grader}) {
        if (*program) programs.push_back(&**program);
    }
    return programs;
}

}  // namespace grader

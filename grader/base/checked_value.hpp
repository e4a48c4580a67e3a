#pragma once

#include <optional>
#include <utility>

namespace grader {

/// Returns the value of an optional that an invariant guarantees to be set, and throws if the invariant is
/// broken. clang-tidy rejects every other access that no visible test guards, even a call of value().
template <class Optional>
decltype(auto) checked_value(Optional&& optional) {
    if (!optional) throw std::bad_optional_access();
    return *std::forward<Optional>(optional);
}

}  // namespace grader

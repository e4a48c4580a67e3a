// libarchive brings eight more libraries with it, so it is loaded only when an archive turns up.
#pragma once

#include "base/shared_library.hpp"

namespace grader {

inline const SharedLibrary& archive_library() {
    static const SharedLibrary library("libarchive.so.13", "libarchive13");
    return library;
}

}  // namespace grader

#define GRADER_ARCHIVE(name) GRADER_LOADED(archive_library(), archive_##name)

// This file reads $GRADER_STARTUP, which says whether programs and compilers may reuse an earlier start.
#pragma once

#include <cstdint>

namespace grader::runner {

enum class Startup : std::uint8_t {
    /// Snapshots, class archives and precompiled headers are made where they are likely to pay off.
    automatic,
    /// They are never used.
    cold,
    /// They are made for the first run already, which lets a test compare them with cold starts.
    warm,
};

/// Throws InputError for an unknown value.
Startup chosen_startup();

}  // namespace grader::runner

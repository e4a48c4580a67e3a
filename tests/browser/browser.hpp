// The browser tests open real pages in headless Chromium, which must be on $PATH.
#pragma once

#include "e2e/grader_fixture.hpp"

namespace grader::testing {

struct Visit {
    /// The probe's return value, as JSON.
    json::value result;
    /// The console's lines, uncaught errors, failed loads, and anything that the page's security policy
    /// blocked.
    Words console;
};

/// Loads `page` at a phone's width, and then runs `probe`. The probe is the body of an async JavaScript
/// function, in which `page` is the document and `all(selector)` returns an array of its elements.
Visit visit(const fs::path& page, const std::string& probe);

}  // namespace grader::testing

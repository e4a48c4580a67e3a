// The area `authoring` does the setter's work: making test data, checking that a package is sound, and
// exporting it.
#pragma once

#include "authoring/export/export.hpp"
#include "authoring/generate.hpp"
#include "authoring/test_data.hpp"
#include "authoring/verify.hpp"

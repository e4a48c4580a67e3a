// authoring: the problem setter's work. Making test data, and checking that a package is sound.
#pragma once

#include "authoring/generate.hpp"
#include "authoring/test_data.hpp"
#include "authoring/verify.hpp"

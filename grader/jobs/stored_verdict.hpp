// These names are stored. Renaming one needs a migration.
#pragma once

#include <boost/describe.hpp>

#include "problem/judgement.hpp"

namespace grader::problem {

BOOST_DESCRIBE_ENUM(Verdict, AC, WA, TLE, MLE, OLE, RTE, CE, JE)

}  // namespace grader::problem

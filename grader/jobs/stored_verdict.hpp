// This header lists the stored names of the verdicts, which both judgements and a contest's records hold.
#pragma once

#include "base/stored_form_templates.hpp"
#include "problem/judgement.hpp"

namespace grader {

STORED_NAMES(problem::Verdict, {T::AC, "AC"}, {T::WA, "WA"}, {T::TLE, "TLE"}, {T::MLE, "MLE"},
             {T::OLE, "OLE"}, {T::RTE, "RTE"}, {T::CE, "CE"}, {T::JE, "JE"})

}  // namespace grader

// This file implements the kinds of checker that Hydro's `checker_type` names. docs/formats/olympiads.md
// lists how each is called.
#pragma once

#include "judge/protocols/protocol.hpp"

namespace grader::judge {

/// This is testlib as Hydro reads it: the message decides, and points are a share of the test's points.
const CheckerProtocol& hydro_protocol();
const CheckerProtocol& hustoj_protocol();
const CheckerProtocol& lemon_protocol();
const CheckerProtocol& qduoj_protocol();
const CheckerProtocol& syzoj_protocol();

}  // namespace grader::judge

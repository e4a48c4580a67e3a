// This file implements the protocol of the ICPC formats. A validator is run as `VALIDATOR INPUT ANSWER
// FEEDBACK/`, exits with 42 to accept or 43 to reject, and writes messages and scores into the feedback
// folder.
#pragma once

#include "judge/protocols/protocol.hpp"

namespace grader::judge {

const CheckerProtocol& icpc_protocol();

}  // namespace grader::judge

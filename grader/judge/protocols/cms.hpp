// This file implements the protocol of CMS. A checker is run as `CHECKER INPUT ANSWER OUTPUT`, prints the
// share of the test's points, and writes its message to standard error. A manager reports in the same way.
#pragma once

#include "judge/protocols/protocol.hpp"

namespace grader::judge {

const CheckerProtocol& cms_protocol();

}  // namespace grader::judge

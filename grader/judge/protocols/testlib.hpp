// This file implements testlib's protocol. A checker is run as `CHECKER INPUT OUTPUT ANSWER`, gives its
// verdict as its exit status, and writes its message and any points to standard error.
#pragma once

#include "judge/protocols/protocol.hpp"

namespace grader::judge {

const CheckerProtocol& testlib_protocol();

}  // namespace grader::judge

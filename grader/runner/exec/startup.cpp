#include "runner/exec/startup.hpp"

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/files.hpp"

namespace grader::runner {

Startup chosen_startup() {
    const std::string value = environment_variable("GRADER_STARTUP").value_or("auto");
    if (value == "auto") return Startup::automatic;
    if (value == "cold") return Startup::cold;
    if (value == "warm") return Startup::warm;
    throw InputError("GRADER_STARTUP", "is " + in_quotes(value), "set it to auto, cold or warm");
}

}  // namespace grader::runner

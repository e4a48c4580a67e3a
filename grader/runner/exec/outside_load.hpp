// This file determines whether processes other than this grader process and its sandboxes kept the machine
// busy during a run.
#pragma once

#include "runner/exec/dialogue.hpp"

namespace grader::runner {

/// Returns the CPU time that all processes but the calling one have used since the machine started. The total
/// includes sandboxed programs, and the time that a hypervisor gave to other virtual machines.
Duration cpu_time_of_other_processes();

/// Returns whether more than a third of a core was busy with other work during `run`, which must have been
/// this process's only run at the time. `at_start` is what cpu_time_of_other_processes() returned before the
/// run.
bool has_outside_load(const Dialogue& run, Duration at_start);

}  // namespace grader::runner

// This file tells whether processes outside this grader kept the machine busy during a run.
#pragma once

#include "runner/exec/dialogue.hpp"

namespace grader::runner {

/// Returns the CPU time that all processes but this grader have used since the machine started. The total
/// includes sandboxed programs, and the time that a hypervisor gave to other virtual machines.
Duration cpu_time_of_other_processes();

/// Returns whether more than a third of a core was busy beside `run`, which must have been the only run of
/// this grader. `at_start` is what cpu_time_of_other_processes() returned before the run.
bool has_outside_load(const Dialogue& run, Duration at_start);

}  // namespace grader::runner

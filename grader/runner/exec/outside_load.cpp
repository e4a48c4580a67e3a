#include "runner/exec/outside_load.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "base/fd.hpp"
#include "base/text.hpp"

namespace grader::runner {

Duration cpu_time_of_other_processes() {
    const Fd file = try_open(AT_FDCWD, "/proc/stat", O_RDONLY);
    const Words totals = split_words(file ? read_at(file.get(), 0, 256) : "");
    // See proc_stat(5). These columns are user, nice, system, irq, softirq and steal.
    std::uint64_t ticks = 0;
    for (const std::size_t column : {1U, 2U, 3U, 6U, 7U, 8U})
        ticks += column < totals.size() ? number_after(totals[column], "") : 0;
    const Duration tick = Duration(std::chrono::seconds(1)) / ::sysconf(_SC_CLK_TCK);
    static_assert(CLOCKS_PER_SEC == Duration::period::den);
    return tick * static_cast<long>(ticks) - Duration(std::clock());
}

bool has_outside_load(const Dialogue& run, Duration at_start) {
    // The kernel counts in ticks of 10 ms, which is too coarse for a shorter run.
    if (run.result.cpu < std::chrono::milliseconds(10)) return false;
    const Duration own = run.result.cpu + run.partner.result.cpu;
    return cpu_time_of_other_processes() - at_start - own > std::min(own, run.result.wall) / 3;
}

}  // namespace grader::runner

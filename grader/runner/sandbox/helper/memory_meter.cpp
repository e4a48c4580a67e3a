#include "runner/sandbox/helper/memory_meter.hpp"

#include <algorithm>
#include <utility>

namespace grader::runner::helper {
namespace {

/// Kernel memory is charged to a run only beyond this amount. It consists of page tables, and of the buffers
/// of pipes and sockets, which are assumed to be full.
constexpr Bytes free_kernel_memory = 32 * MiB;
/// These are the kernel's defaults, and a program cannot raise them.
constexpr Bytes pipe_capacity = 64 * KiB;
constexpr Bytes socket_capacity = 208 * KiB;
/// With no more descriptors than this, pipes and sockets cannot reach free_kernel_memory, so they are not
/// counted.
constexpr std::uint64_t few_descriptors = 128;
/// A cgroup's statistics lag by a few pages for each processor.
constexpr Bytes cgroup_inaccuracy = 4 * MiB;

Bytes less(Bytes amount, Bytes part) {
    return amount - std::min(amount, part);
}

}  // namespace

void MemoryMeter::sample(const std::vector<pid_t>& processes, const Footprint& footprint, Bytes files) {
    file_memory_ = std::max(file_memory_, footprint.file_memory);
    const Bytes regions = tracer_.shared_memory_of(processes);
    BufferCount count = footprint.descriptors > few_descriptors ? open_buffers_of(processes) : BufferCount();
    if (has_own_network_ && !processes.empty()) count.sockets = sockets_in_namespace_of(processes.front());
    const Bytes buffers = count.pipes * pipe_capacity + count.sockets * socket_capacity;
    const Bytes in_kernel = less(buffers + footprint.page_tables, free_kernel_memory);
    const auto total_of = [&](const Footprint& part) {
        return part.private_memory + std::max(part.shared_memory, regions) + in_kernel;
    };
    if (processes.size() == 1) {
        sampled_ = std::max(sampled_, total_of(footprint));
    } else if (total_of(footprint) > limit_) {
        sampled_ = std::max(sampled_, total_of(proportional_footprint_of(processes)));
    }
    if (cgroup_ == nullptr) return;
    // A cgroup also knows the shared memory that no process has resident. A file may have been deleted
    // between the two measurements, so the figure is used only if the next sample confirms it.
    const Bytes figure = less(cgroup_->memory_in_use(limit_), files + cgroup_inaccuracy);
    if (std::min(figure, std::exchange(last_cgroup_figure_, figure)) > limit_)
        sampled_ = std::max(sampled_, figure);
}

/// The cgroup's own peak is not used, because it counts the page cache and leaves out libraries that were
/// cached earlier.
Bytes MemoryMeter::peak() const {
    // Mapped files can be dropped at any time, so they never put a program over the limit.
    return std::max(sampled_, peak_of_one_ > limit_ ? less(peak_of_one_, file_memory_) : peak_of_one_);
}

}  // namespace grader::runner::helper

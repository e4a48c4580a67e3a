#include "results.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "runner/exec/exec.hpp"

namespace bench {
namespace {

std::string describe_median(const Median& median) {
    const auto& [name, seconds] = median;
    if (seconds >= 1) return fmt::format("{} {:.2f} s", name, seconds);
    return seconds >= 1e-3 ? fmt::format("{} {:.2f} ms", name, seconds * 1e3)
                           : fmt::format("{} {:.1f} us", name, seconds * 1e6);
}

}  // namespace

boost::json::object describe_machine() {
    utsname system{};
    ::uname(&system);
    const grader::runner::Host host;
    return {{"processor", grader::runner::processor_model()},
            {"cores", grader::available_cores()},
            {"kernel", system.release},
            {"isolation", to_string(host.isolation())},
            {"limits", to_string(host.limiting())}};
}

void print_row(const Row& row) {
    const bool has_target = row.goal != Row::Goal::none;
    const char* outcome = row.misses() ? "MISSED" : has_target ? "met" : "";
    const std::string target =
        has_target ? fmt::format("{} {:g}", row.goal == Row::Goal::at_most ? "<=" : ">=", row.target) : "";
    std::vector<std::string> details;
    details.reserve(row.medians.size() + 1);
    for (const Median& median : row.medians) details.push_back(describe_median(median));
    if (!row.detail.empty()) details.push_back(row.detail);
    fmt::print("{:<6} {:<54} {:>7.2f}{:<3} {}\n       {}\n", outcome, row.name, row.value, row.unit, target,
               grader::join(details, "; "));
    std::fflush(stdout);
}

boost::json::object json_of(const std::string& benchmark, const Row& row) {
    boost::json::object fields{{"benchmark", benchmark},
                               {"name", row.name},
                               {"value", row.value},
                               {"unit", grader::trim(row.unit)},
                               {"detail", row.detail}};
    boost::json::object& medians = fields["median_seconds"].emplace_object();
    for (const auto& [name, seconds] : row.medians) medians[name] = seconds;
    if (row.goal == Row::Goal::none) return fields;
    fields[row.goal == Row::Goal::at_most ? "at_most" : "at_least"] = row.target;
    fields["met"] = !row.misses();
    return fields;
}

}  // namespace bench

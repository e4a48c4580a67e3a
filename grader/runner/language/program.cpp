#include "runner/language/program.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/cgroup.hpp"
#include "base/text.hpp"
#include "runner/language/libraries.hpp"

namespace grader::runner {
namespace {

std::string describe_signal(int signal) {
    const char* abbreviation = ::sigabbrev_np(signal);
    std::string name =
        abbreviation != nullptr ? fmt::format("SIG{}", abbreviation) : fmt::format("signal {}", signal);
    switch (signal) {
        case SIGSEGV:
        case SIGBUS: return name + " (invalid memory access)";
        case SIGFPE: return name + " (arithmetic error, such as division by zero)";
        case SIGABRT: return name + " (aborted, as by a failed assertion or an uncaught exception)";
        case SIGILL: return name + " (illegal instruction, as after a missing return)";
        default: return name;
    }
}

/// Returns the memory that an executable's globals and code ask for, or 0 if it is not a 64-bit ELF file.
Bytes static_memory_of(std::string_view executable) {
    Elf64_Ehdr header{};
    if (!is_elf(executable) || executable.size() < sizeof header) return 0;
    std::memcpy(&header, executable.data(), sizeof header);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_phoff > executable.size()) return 0;
    executable.remove_prefix(header.e_phoff);
    Bytes total = 0;
    for (unsigned i = 0; i < header.e_phnum && executable.size() >= sizeof(Elf64_Phdr); ++i) {
        Elf64_Phdr segment{};
        std::memcpy(&segment, executable.data(), sizeof segment);
        executable.remove_prefix(sizeof segment);
        if (segment.p_type == PT_LOAD) total += segment.p_memsz;
    }
    return total;
}

}  // namespace

RunLimits run_limits(const ToolLimits& limits) {
    RunLimits run;
    run.cpu = limits.time;
    run.wall = 2 * limits.time + std::chrono::seconds(1);
    run.memory = limits.memory;
    // The stack limit is a little above the memory limit, so that endless recursion reaches the memory limit
    // before the stack overflows.
    run.stack = limits.memory + 8 * MiB;
    run.output = limits.output;
    run.scratch = std::max(run.scratch, limits.output);
    return run;
}

Action Program::action(const ToolLimits& limits, const Words& arguments) const {
    Action made{name, {}};
    made.request.program = files;
    made.request.writes_to_pipes = names_its_output;
    Command& command = made.request.command;
    command.limits = run_limits(limits);
    command.start_folder = start_folder;
    if (toolchain == nullptr) {
        command.arguments = {std::filesystem::path(".") / entry_point};
        command.environment = {online_judge_variable};
        made.toolchain = stamp_of_libraries({"/etc/ld.so.cache"});
    } else {
        const Recipe& recipe = *toolchain->recipe;
        auto values = toolchain->placeholders();
        values["entry"] = {path_to_entry + entry_point};
        values["memory_mib"] = {std::to_string(limits.memory / MiB)};
        command.arguments = expand(recipe.run, values);
        command.environment = toolchain->environment(values);
        command.limits.memory += recipe.memory_overhead;
        command.limits.stack = recipe.stack.value_or(command.limits.stack);
        made.toolchain = toolchain->fingerprint;
        // Other arguments need another snapshot, which a generator would not use a second time.
        if (arguments.empty()) made.snapshot = snapshot;
    }
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    return made;
}

Action Program::action_from(const std::string& folder, const ToolLimits& limits,
                            const Words& arguments) const {
    Action made = action(limits);
    made.request.command.start_folder.clear();
    made.snapshot.reset();
    Files moved = unpack(files.view());
    Words& words = made.request.command.arguments;
    for (std::string& word : words) {
        Words paths = word.starts_with(".:") ? split(word, ':') : Words{word};
        for (std::string& path : paths) {
            if (path == "." || path.starts_with("./"))
                path = fmt::format("./{}/{}{}", folder, start_folder, path);
        }
        word = join(paths, ":");
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    for (File& file : moved) file.name = folder + "/" + file.name;
    made.request.program = Blob(pack(std::move(moved)));
    return made;
}

bool Program::failed_to_allocate(const RunOutcome& outcome, Bytes memory_limit) const {
    static const Words of_executables = {"terminate called after throwing an instance of 'std::bad_alloc'"};
    // Only the last unindented line of standard error is searched, because an error that was caught and
    // printed comes earlier.
    const std::vector<std::string_view> lines = split_lines(outcome.errors.view());
    const auto is_frame = [](std::string_view line) { return line.empty() || is_space(line.front()); };
    const auto report = std::find_if_not(lines.rbegin(), lines.rend(), is_frame);
    const auto is_reported = [&](const std::string& sign) {
        return report != lines.rend() && contains(*report, sign);
    };
    if (std::ranges::any_of(toolchain != nullptr ? toolchain->recipe->out_of_memory : of_executables,
                            is_reported)) {
        return true;
    }
    // Some runtimes print an arbitrary dump after their out-of-memory message. They print that message only
    // as they die, so every line is searched for it.
    const auto starts_a_line = [&](const std::string& sign) {
        return std::ranges::any_of(lines, [&](std::string_view line) { return line.starts_with(sign); });
    };
    if (toolchain != nullptr && std::ranges::any_of(toolchain->recipe->fatal_out_of_memory, starts_a_line))
        return true;
    // If the global arrays are larger than the machine's memory, the kernel ends the program with SIGSEGV
    // before its first instruction.
    const RunResult& result = outcome.result;
    if (result.ending != Ending::signalled || result.code != SIGSEGV) return false;
    return std::ranges::any_of(unpack(files.view()), [&](const File& file) {
        return file.executable && static_memory_of(file.content) > std::max(memory_limit, machine_memory());
    });
}

std::string describe_ending(const RunResult& result, const ToolLimits& limits) {
    switch (result.ending) {
        case Ending::exited: return fmt::format("exited with status {}", result.code);
        case Ending::signalled: return "was killed by " + describe_signal(result.code);
        case Ending::cpu_limit: return "used more than the time limit of " + format_time_limit(limits.time);
        case Ending::wall_limit:
            return fmt::format(
                "was idle, sleeping or waiting: it used {} of CPU time in {} by the wall clock",
                format_time(result.cpu), format_time(result.wall));
        case Ending::memory_limit: return "used more than the memory limit of " + format_size(limits.memory);
        case Ending::output_limit:
            if (result.code == ENOSPC)
                return "wrote files that are too many, too deep or too large for its scratch space of " +
                       format_size(run_limits(limits).scratch);
            return "wrote more than the output limit of " + format_size(limits.output);
        case Ending::task_limit:
            return fmt::format("started more than {} processes and threads", RunLimits().tasks);
        case Ending::cannot_start:
            return "cannot be started: " +
                   (result.code == ENOENT ? "it, or the interpreter that it names, is not in the sandbox"
                                          : std::generic_category().message(result.code));
        case Ending::cancelled: break;
    }
    return "was cancelled";
}

}  // namespace grader::runner

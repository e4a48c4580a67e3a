// What the grader and a sandbox helper say to each other over their socket pair.
//
// The grader sends one Setup, then any number of Orders; each gets one ResultMessage. While a run is under
// way, any further message cancels it. When the socket closes, the helper kills what runs, clears up and
// exits.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "base/wire.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner::protocol {

/// The host's paths that programs may read, and the parts of them that they may not.
struct VisiblePaths {
    std::vector<std::string> exposed;
    std::vector<std::string> hidden;

    static auto fields(auto& self) { return std::tie(self.exposed, self.hidden); }
    bool operator==(const VisiblePaths&) const = default;
};

/// Comes with the helper's cgroup folders: one for v2; memory, cpuacct and pids for v1.
struct Setup {
    Isolation isolation = Isolation::namespaces;
    Limiting limiting = Limiting::watch;
    /// The user and group id to change to; 0 to stay.
    std::uint32_t user = 0;
    VisiblePaths view;
    /// Holds programs and scratch files when there is no mount namespace to hold them.
    std::string folder;
    int newest_landlock_abi = 0;

    static auto fields(auto& self) {
        return std::tie(self.isolation, self.limiting, self.user, self.view, self.folder,
                        self.newest_landlock_abi);
    }
};

/// A helper keeps this many programs unpacked, so that running one again copies nothing.
inline constexpr std::size_t program_slot_count = 8;

/// Comes with standard input, output and error, then one descriptor for each of the last four fields that is
/// set.
struct RunMessage {
    Command command;
    /// Unset: any.
    std::optional<unsigned> programs_core;
    std::optional<unsigned> inits_core;
    std::uint8_t program_slot = 0;
    /// A bundle to put into the program slot first.
    bool brings_program = false;
    /// A bundle to copy into the working folder.
    bool brings_files = false;
    /// The part of the working folder that a file receives afterwards, as a bundle.
    std::string collect;
    /// The name under which a host file appears in the working folder.
    std::string lent_name;

    static auto fields(auto& self) {
        return std::tie(self.command, self.programs_core, self.inits_core, self.program_slot,
                        self.brings_program, self.brings_files, self.collect, self.lent_name);
    }
};

struct ResultMessage {
    /// Set when the sandbox itself failed.
    std::string fault;
    RunResult result;

    static auto fields(auto& self) { return std::tie(self.fault, self.result); }
};

/// Too short to be an RunMessage, so one that arrives late is known and ignored.
inline constexpr std::string_view cancel = "x";

struct Message {
    std::string bytes;
    std::vector<Fd> fds;
};

/// False if the other side is gone.
bool send(int socket, std::string_view bytes, std::span<const int> fds = {});
/// Nothing if the other side is gone.
std::optional<Message> receive(int socket);

}  // namespace grader::runner::protocol

// This file defines the messages between grader and a sandbox helper, which share a socket pair.
//
// grader sends one Setup and then any number of RunMessages, and the helper answers each with a
// ResultMessage. While a run is under way, any further message cancels it. When the socket closes, the helper
// kills the run, cleans up and exits.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "base/wire.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner::protocol {

/// Programs may read the exposed paths of the host, except for the hidden paths within them.
struct VisiblePaths {
    std::vector<std::string> exposed;
    std::vector<std::string> hidden;

    static auto fields(auto& self) { return std::tie(self.exposed, self.hidden); }
    bool operator==(const VisiblePaths&) const = default;
};

/// A Setup is sent with descriptors of the helper's cgroup folders: one for v2, or memory, cpuacct and pids
/// for v1.
struct Setup {
    Isolation isolation = Isolation::namespaces;
    Limiting limiting = Limiting::watch;
    /// The helper changes to this user and group id, unless it is 0.
    std::uint32_t user = 0;
    VisiblePaths view;
    /// This folder holds programs and scratch files when there is no mount namespace to hold them.
    std::string folder;
    int newest_landlock_abi = 0;

    static auto fields(auto& self) {
        return std::tie(self.isolation, self.limiting, self.user, self.view, self.folder,
                        self.newest_landlock_abi);
    }
};

/// A helper keeps this many programs unpacked, so that a program is not sent again for each run.
inline constexpr std::size_t program_slot_count = 8;

/// A RunMessage is sent with descriptors of standard input, output and error. One more descriptor follows for
/// each of the members from `brings_program` to `brings_snapshot` that is set.
struct RunMessage {
    Command command;
    /// The program and init, the process that supervises it, are each pinned to a core, if one is given.
    std::optional<unsigned> programs_core;
    std::optional<unsigned> inits_core;
    std::uint8_t program_slot = 0;
    /// The descriptor is a bundle to unpack into the program slot first.
    bool brings_program = false;
    /// The descriptor is a bundle to copy into the working folder.
    bool brings_files = false;
    /// The descriptor is a file that receives this file or subfolder of the working folder as a bundle, after
    /// the run.
    std::string collect;
    /// The descriptor is a file of the host, which appears in the working folder under this name.
    std::string lent_name;
    /// The descriptor is RunRequest::snapshot, which never comes together with a lent file.
    bool brings_snapshot = false;
    /// This many descriptors of FIFOs come last.
    std::uint32_t fifo_count = 0;

    static auto fields(auto& self) {
        return std::tie(self.command, self.programs_core, self.inits_core, self.program_slot,
                        self.brings_program, self.brings_files, self.collect, self.lent_name,
                        self.brings_snapshot, self.fifo_count);
    }
};

struct ResultMessage {
    /// The fault is empty unless the sandbox itself failed.
    std::string fault;
    RunResult result;

    static auto fields(auto& self) { return std::tie(self.fault, self.result); }
};

/// This message is too short to be a RunMessage, so the helper can recognise and ignore one that arrives
/// late.
inline constexpr std::string_view cancel = "x";

struct Message {
    std::string bytes;
    std::vector<Fd> fds;
};

/// Returns false if the other side is gone.
bool send(int socket, std::string_view bytes, std::span<const int> fds = {});
/// Returns nothing if the other side is gone.
std::optional<Message> receive(int socket);

}  // namespace grader::runner::protocol

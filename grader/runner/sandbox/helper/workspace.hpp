// This file lays out the files of a run: its program, its scratch space, and the working folder inside that.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/bundle.hpp"
#include "base/checked_value.hpp"
#include "runner/sandbox/helper/scratch_usage.hpp"
#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

/// A program finds a LentFile, a host file that is shared without copying, at this descriptor number.
inline constexpr int lent_fd = 3;

inline constexpr const char* working_folder_name = "work";

/// Returns the path that the request executes, or an empty text for a run that only tests the sandbox.
std::string executable_of(const protocol::RunMessage& request);

class Workspace {
public:
    class Run;

    static Workspace in_namespaces();
    /// Takes over `folder`, which the destructor removes.
    static Workspace in_folder(const std::string& folder);

    Workspace(Workspace&& other) noexcept = default;
    ~Workspace();

    /// Every run's scratch space has this path.
    std::string scratch() const;
    /// Unpacks a bundle, in place of what the program slot held.
    void unpack_program(unsigned program_slot, int bundle) const;

private:
    Workspace(std::string folder, bool uses_mounts);

    std::string folder_;
    Fd root_;
    bool uses_mounts_;
};

class Workspace::Run {
public:
    /// The working folder gets a copy of the program's files, and of the bundle `files` unless that is -1.
    Run(const Workspace& workspace, const protocol::RunMessage& request, int files);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

    int working_folder() const { return working_.get(); }
    ScratchUsage& usage() { return checked_value(usage_); }
    /// Returns false if the program is a single executable, which is mounted read-only and not copied.
    bool has_copies() const { return has_copies_; }

    /// Throws if the disk that holds the scratch space is nearly full, for which the program must not be
    /// blamed.
    void check_disk() const;
    /// Writes the regular files at or beneath `part`, a path relative to the working folder, to `bundle`.
    /// Call this only when the run is dead. Returns false if the files are larger than the scratch space, or
    /// are nested too deeply.
    bool collect(const std::string& part, int bundle);

private:
    void copy_program(const std::string& program, const std::vector<BundleEntry>& entries, int top,
                      const std::string& executable);
    /// Returns the folder that holds the copy of the program's files.
    std::string top_path() const { return scratch_ + "/" + working_folder_name; }

    bool uses_mounts_;
    std::string scratch_;
    std::string start_folder_;
    Fd working_;
    std::optional<ScratchUsage> usage_;
    bool has_copies_ = false;
};

}  // namespace grader::runner::helper

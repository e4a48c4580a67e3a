// The files of a run: its program, its scratch space and, inside that, its working folder.
#pragma once

#include <string>

#include "sandbox/protocol.hpp"

namespace grader::helper {

/// The descriptor under which a program finds a lent file.
inline constexpr int lent_fd = 3;

inline constexpr const char* working_folder_name = "work";

class Workspace {
public:
    class Run;

    static Workspace in_namespaces();
    /// Takes over `folder`, and removes it in the end.
    static Workspace in_folder(const std::string& folder);

    Workspace(Workspace&& other) noexcept = default;
    ~Workspace();

    /// Unpacks a bundle, in place of what the shelf held.
    void shelve(unsigned shelf, int bundle) const;

private:
    Workspace(std::string folder, bool uses_mounts);

    std::string folder_;
    Fd root_;
    bool uses_mounts_;
};

class Workspace::Run {
public:
    /// The working folder gets a link to each top-level file of the program, and a copy of `files` unless -1.
    Run(const Workspace& workspace, const protocol::Order& order, int files);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

    const std::string& program() const { return program_; }
    const std::string& scratch() const { return scratch_; }
    int working_folder() const { return working_.get(); }

    /// Whether the scratch space is past its limits. Never true of a tmpfs, which refuses instead.
    bool overflows() const;
    /// Throws if the disk that holds the scratch space is nearly full, for which the program must not be
    /// blamed.
    void check_disk() const;
    /// Writes the regular files beneath `part` of the working folder to `bundle`. Only once nothing runs any
    /// more.
    void collect(const std::string& part, int bundle) const;

private:
    bool uses_mounts_;
    std::string program_;
    std::string scratch_;
    Bytes size_limit_;
    std::size_t file_limit_;
    Fd working_;
};

}  // namespace grader::helper

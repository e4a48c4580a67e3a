// This file builds the file system that a program sees under namespace isolation:
//
//   /usr, /lib, ...   the exposed paths of the host, read-only, with the hidden paths covered
//   /dev              null, zero, full, random and urandom
//   /etc              passwd and group, which list only the program's own user
//   /proc             only this run's processes
//   /program          this run's program, read-only
//   /scratch          this run's scratch space, which holds the working folder; /tmp is a link to it
#pragma once

#include <string>

#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

inline constexpr const char* program_mount = "/program";
inline constexpr const char* scratch_mount = "/scratch";

/// Switches to `user`, makes the user, mount, network and uts namespaces, and moves into the new root file
/// system. The helper calls this once. Until a run mounts over /program, that folder is writable and holds
/// all of the helper's programs.
void enter_namespaces(const protocol::VisiblePaths& view, uid_t user);

// Each init calls the following functions in its own mount namespace.
void mount_proc();
/// Mounts an empty tmpfs over init's own folder in /proc.
void hide_init();
/// Bind-mounts `folder`, a subfolder of /program, over /program.
void mount_program(const std::string& folder);
/// Bind-mounts a file of /program, read-only, at `target`.
void mount_file(const std::string& file, const std::string& target);
void mount_scratch(Bytes size, std::size_t files);

}  // namespace grader::runner::helper

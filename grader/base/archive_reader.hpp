// This file reads an archive's entries one by one, exactly as they are stored. The rest of the program reads
// archives through it, and not with libarchive directly.
#pragma once

#include <ctime>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/units.hpp"

namespace grader {

/// Every call throws an InputError that names the archive if the archive is damaged or needs a password.
class ArchiveReader {
public:
    /// `zip` accepts only zips. `common` also accepts 7z, and tar with or without compression.
    enum class Formats { zip, common };

    struct Entry {
        /// The name is not checked for safety, and is in whatever encoding the archive's maker used.
        std::string name;
        bool is_folder = false;
        /// A symbolic or hard link has its target here.
        std::optional<std::string> link{};
        bool executable = false;
        Bytes size = 0;
        std::time_t modified = 0;
    };

    ArchiveReader(const std::filesystem::path& path, Formats formats);
    /// Reads an archive of any common format from `bytes`, which must outlive the reader. Error messages
    /// refer to the archive as `name`.
    ArchiveReader(std::string name, std::string_view bytes);
    ~ArchiveReader();

    /// Moves to the next entry and returns it, or returns nothing at the end of the archive.
    std::optional<Entry> next();
    /// Passes the current entry's content to `take_piece`, a piece at a time. The pieces never add up to more
    /// than the entry's declared size, because an entry that holds more counts as damaged.
    void read(const std::function<void(std::string_view)>& take_piece);
    std::string content();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader

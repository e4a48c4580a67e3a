// Writes a set of files to the disk first, and only then moves them into place, so that a full disk changes
// nothing.
#pragma once

#include <optional>

#include "base/checked_value.hpp"
#include "base/files.hpp"
#include "base/temporary_folder.hpp"

namespace grader::authoring {

class Staging {
public:
    /// The files wait in a hidden folder within `folder`. Whatever a killed grader process left there is
    /// removed.
    explicit Staging(const fs::path& folder);
    ~Staging();

    void add(const fs::path& place, std::string_view content);
    /// Moves the files in the order in which they were added.
    void move_into_place();

private:
    fs::path waiting_path(std::size_t index) const {
        return checked_value(own_).path() / std::to_string(index);
    }

    fs::path hidden_;
    std::optional<TemporaryFolder> own_;
    std::vector<fs::path> places_;
};

}  // namespace grader::authoring

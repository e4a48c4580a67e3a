#include "authoring/staging.hpp"

#include <unistd.h>

#include "base/blob.hpp"

namespace grader::authoring {

Staging::Staging(const fs::path& folder) : hidden_(folder / ".staging") {
    if (fs::exists(hidden_)) own_.emplace(hidden_);
}

Staging::~Staging() {
    own_.reset();
    ::rmdir(hidden_.c_str());
}

void Staging::add(const fs::path& place, std::string_view content) {
    try {
        fs::create_directories(place.parent_path());
        checked(::access(place.parent_path().c_str(), W_OK), "cannot write");
        if (!own_) {
            fs::create_directories(hidden_);
            own_.emplace(hidden_);
        }
        write_file_atomically(waiting_path(places_.size()), content);
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot write " + place.string());
    }
    places_.push_back(place);
}

void Staging::move_into_place() {
    for (std::size_t index = 0; index < places_.size(); ++index) {
        std::error_code error;
        fs::rename(waiting_path(index), places_[index], error);
        // Renaming fails if the target's folder is gone, or is a symlink to another file system.
        if (error) write_file_atomically(places_[index], Blob::read(waiting_path(index)).view());
    }
}

}  // namespace grader::authoring

// The area `site` has what one server needs to hold many contests and courses: the people, the courses'
// databases and actions, and the backup. This file reads a site's folder, and says where its parts are.
//
// The site's accounts and its practice archive are kept as a contest that ended long ago and is open for
// practice. So they have the contest's logins, editor, packages and rejudges.
#pragma once

#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/files.hpp"
#include "contest/config/contest_folder.hpp"

namespace grader::site {

inline constexpr const char* site_file_name = "site.yaml";

/// A lone course is served as a site that has only this course.
enum class FolderKind { contest, course, site };

/// Anything without site.yaml or course.yaml counts as a contest, whose reader then says what is missing.
FolderKind kind_of_folder(const fs::path& folder);

struct Series {
    std::string id;
    std::string name{};
    /// These are the names of the contests' folders.
    Words contests{};
    /// Only this many of a participant's best contests count. With 0, all count.
    std::size_t best = 0;
};

struct SiteSettings {
    std::string name;
    std::string time_zone{};
    Words languages{};
    Diagnostic place_of_languages{};
    std::vector<Series> series{};
};

/// Reads site.yaml, or takes the name and the zone from a lone course. Throws InputError.
SiteSettings read_site_settings(const fs::path& folder);

/// Returns the site's accounts and archive as a contest's folder. `secret` is that of the site's database.
/// Throws InputError.
contest::ContestFolder read_accounts_and_archive(const fs::path& folder, const std::string& secret,
                                                 Diagnostics& diagnostics);

/// A part is one contest or one course.
struct SitePart {
    /// The id is the name of the part's folder, and appears in its URLs.
    std::string id;
    fs::path folder;
    fs::path state_folder;
};

struct SiteLocation {
    fs::path folder;
    fs::path state_folder;

    /// These two functions warn of a state whose folder is gone.
    std::vector<SitePart> contests(Diagnostics& warnings) const;
    std::vector<SitePart> courses(Diagnostics& warnings) const;
    /// `kind` is "contests" or "courses". The part need not exist.
    SitePart part(const std::string& kind, const std::string& id) const;
};

/// Returns the site that a course's folder is in, or else the course itself. `state` replaces the default
/// state folder unless it is empty.
SiteLocation site_of_course(const fs::path& course_folder, const fs::path& state);

}  // namespace grader::site

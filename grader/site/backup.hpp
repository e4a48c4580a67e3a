// This file backs up a site or a lone course as one zip, and restores it.
//
// The zip has "backup.json" with the format's version, the site's folder under files/, and its databases and
// stored problems under state/.
#pragma once

#include <cstddef>

#include "base/base.hpp"
#include "site/site_folder.hpp"

namespace grader::site {

struct SiteBackupSummary {
    std::size_t contests = 0;
    std::size_t courses = 0;
    std::size_t submissions = 0;
    std::size_t hand_ins = 0;
};

/// Works while the site is served. Throws InputError.
SiteBackupSummary back_up_site(const SiteLocation& site, const fs::path& output, Diagnostics& warnings);

/// Checks the whole backup, and then unpacks it. The site's folder and its state folder must be new or empty,
/// so nothing is lost. Throws InputError.
SiteBackupSummary restore_site(const fs::path& backup, const SiteLocation& site);

}  // namespace grader::site

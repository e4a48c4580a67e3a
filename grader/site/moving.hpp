#pragma once

#include "base/base.hpp"
#include "site/site_folder.hpp"

namespace grader::site {

/// Takes over the history of a contest that was served by itself and then moved into the site with its state/
/// folder. That folder is then renamed, so that the contest cannot go on in two places. Throws InputError.
void adopt_contest_state(const SiteLocation& site, const SitePart& contest, Diagnostics& warnings);

}  // namespace grader::site

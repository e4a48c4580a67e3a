#include "site/moving.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/fd.hpp"
#include "base/temporary_folder.hpp"
#include "contest/database/store.hpp"

namespace grader::site {

void adopt_contest_state(const SiteLocation& site, const SitePart& contest, Diagnostics& warnings) {
    const fs::path old_state = contest.folder / "state";
    if (!fs::exists(old_state / contest::database_name)) return;
    if (fs::exists(contest.state_folder))
        throw InputError(old_state, "holds a history, and so does " + contest.state_folder.native(),
                         "move away the one that is not wanted");
    const Fd lock = contest::lock_state_folder(old_state);
    const fs::path store = site.state_folder / contest::problem_store_name;
    for (const fs::path& file : entries_of(old_state / contest::problem_store_name)) {
        if (fs::is_regular_file(file) && !fs::exists(store / file.filename()))
            write_file_atomically(store / file.filename(), read_file(file), 0400);
    }
    // The new state appears at once and whole, so an interrupted move leaves the old one in charge.
    const TemporaryFolder work(site.state_folder);
    const fs::path copy = work.path() / "state";
    write_file_atomically(copy / contest::database_name, "", 0600);
    contest::Database(old_state / contest::database_name, contest::Database::Mode::read)
        .run("VACUUM INTO ?", {fs::absolute(copy / contest::database_name).native()});
    if (fs::exists(old_state / "outputs")) fs::copy(old_state / "outputs", copy / "outputs");
    checked(::syncfs(work.fd()), "cannot write " + copy.native());
    fs::create_directories(contest.state_folder.parent_path());
    fs::rename(copy, contest.state_folder);
    const fs::path retired = contest.folder / "state.before-site";
    fs::rename(old_state, retired);
    warnings.warning(retired, 0, "is no longer used, since the site has taken over this contest's history",
                     "delete it once you have a backup of the site");
}

}  // namespace grader::site

// This file caches a scoreboard's markup for all its readers. The version advances only when the visible
// content changes, so the public scoreboard does not even reveal that a frozen result has arrived.
#pragma once

#include "contest/database/repository.hpp"
#include "server/http/http.hpp"
#include "server/mount.hpp"
#include "server/pages/scoreboard_markup.hpp"

namespace grader::server::pages {

/// The class is safe to use from many threads, but a calling thread must not hold a ReadView.
class LiveScoreboard {
public:
    enum class View { everyone, jury };

    LiveScoreboard(contest::Repository& repository, jobs::ProblemStore& problem_store, const Mount& mount,
                   View view);

    /// Returns the table for one group, or for all teams if the id is empty. A large table may lack the
    /// results of the last tenth of a second, which the page then gets from patch_since(). Throws NotFound.
    http::Chunk markup(const std::string& group_id);

    struct Patch {
        std::int64_t version = 0;
        /// The changes as JSON. The text is empty if nothing has changed.
        std::string changes{};
    };

    /// Returns the patch that brings a page up to date from `version` or from any later version.
    Patch patch_since(std::int64_t version);

private:
    struct KeptRow {
        std::vector<contest::Cell> cells;
        RowMarkup markup;
        std::int64_t version = 0;
    };
    /// Everything that the rows depend on, apart from the teams, problems and settings that make up the
    /// layout.
    struct Basis {
        std::uint64_t revision = 0;
        bool shows_problems = false;
        contest::Viewpoint viewpoint{};
    };

    void refresh(const contest::ReadView& read_view, std::chrono::milliseconds lag = {});

    const contest::Repository& repository_;
    jobs::ProblemStore& problem_store_;
    std::string submissions_url_;
    View view_;
    std::atomic<bool> layout_has_changed_ = true;
    std::mutex mutex_;
    Basis basis_;
    std::chrono::steady_clock::time_point refreshed_;
    /// The version starts at the current time, so that a page from before a restart has a lower version and
    /// is updated.
    std::int64_t version_ = current_time().time_since_epoch().count();
    std::int64_t layout_version_ = 0;
    contest::Scoreboard rows_;
    std::map<std::string, KeptRow> kept_rows_;
    std::string foot_;
    std::map<std::string, http::Chunk> tables_;
    contest::Repository::Subscription subscription_;
};

}  // namespace grader::server::pages

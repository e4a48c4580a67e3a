// A scoreboard's markup, kept for all who ask. Its version moves only when what it shows does, so that the
// public one does not even tell that a frozen result has come.
#pragma once

#include "contest/database/repository.hpp"
#include "server/http/http.hpp"
#include "server/mount.hpp"
#include "server/pages/scoreboard_markup.hpp"

namespace grader::server::pages {

/// Safe to use from many threads, none of which may hold a ReadView.
class LiveScoreboard {
public:
    enum class View { everyone, jury };

    LiveScoreboard(contest::Repository& repository, jobs::ProblemStore& problem_store, const Mount& mount,
                   View view);

    /// Of one group, or with an empty id of all. A large one may lack the last tenth of a second's results,
    /// which its page gets from patch_since(). Throws NotFound.
    http::Chunk markup(const std::string& group_id);

    struct Patch {
        std::int64_t version = 0;
        /// JSON. Empty if nothing has changed.
        std::string changes{};
    };

    /// What brings a page from `version`, or any later one, to the present.
    Patch patch_since(std::int64_t version);

private:
    struct KeptRow {
        std::vector<contest::Cell> cells;
        RowMarkup markup;
        std::int64_t version = 0;
    };
    /// What the rows depend on, beside the layout.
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
    /// It begins at the time, so that a page from before a restart has an older one.
    std::int64_t version_ = contest::moment_now().time_since_epoch().count();
    std::int64_t layout_version_ = 0;
    contest::Scoreboard rows_;
    std::map<std::string, KeptRow> kept_rows_;
    std::string foot_;
    std::map<std::string, http::Chunk> tables_;
    contest::Repository::Subscription subscription_;
};

}  // namespace grader::server::pages

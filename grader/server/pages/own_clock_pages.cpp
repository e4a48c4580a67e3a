// This file has the pages with which a team enters a contest, starts its own clock, and follows a virtual
// participation.
#include "contest/actions/errors.hpp"
#include "contest/actions/starting.hpp"
#include "contest/rules/participation.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/scoreboard_markup.hpp"

namespace grader::server::pages {

HandlerResult post_entry(RequestContext& /*context*/) {
    // Any form of a team enters the contest, before its handler runs.
    return Redirect{"/problems", "You take part in this contest."};
}

HandlerResult post_own_start(RequestContext& context) {
    contest::start_own_clock(context.repository, context.actor());
    return Redirect{"/problems", "Your clock is running."};
}

HandlerResult virtual_scoreboard_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::Participation* own = read_view->participations.get(context.viewer().team_id);
    if (own == nullptr || !own->is_virtual)
        throw contest::NotFound("You have no virtual participation in this contest.");
    const contest::Viewpoint viewpoint = contest::virtual_viewpoint(read_view.state, *own, read_view.now);
    const ScoreboardMarkup markup(context.service.problem_store, read_view.state, {});
    View view{"virtual",
              "Virtual scoreboard",
              {{"time", viewpoint.until ? contest::format_span(*viewpoint.until) : ""},
               {"table", markup.table(contest::scoreboard_of(read_view.state, viewpoint))}}};
    if (viewpoint.until) view.extras = {"polling.js"};
    return view;
}

}  // namespace grader::server::pages

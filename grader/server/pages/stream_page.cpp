#include "server/pages/handlers.hpp"
#include "server/pages/responses.hpp"

namespace grader::server::pages {

HandlerResult event_stream(RequestContext& context) {
    // If the page belongs to another session, tell the page whether that session has ended or another account
    // has logged in.
    if (const std::string page_account = context.query("account");
        !page_account.empty() && page_account != context.account_key()) {
        const std::string event = std::string("event: session\ndata: ") +
                                  (context.viewer().id.empty() ? "ended" : "replaced") + "\n\n";
        return http::Response{200, {{"Content-Type", "text/event-stream"}}, {http::chunk_of(event)}};
    }
    const std::string view = context.query("board");
    if (view == "jury" && (!contest::is_jury(context.viewer()) || context.caller.must_change_password))
        throw contest::Forbidden("Your account may not do this.");
    LiveScoreboard* board = view == "jury"     ? &context.hosted.full_scoreboard
                            : view == "public" ? &context.hosted.public_scoreboard
                                               : nullptr;
    // A projector is seen by the whole room, so it gets a guest's events, whoever has logged in there.
    const bool is_as_guest = !context.query("bare").empty() || context.caller.must_change_password;
    context.hosted.streams.open(*context.reply, is_as_guest && view != "jury" ? Caller() : context.caller,
                                {Timestamp(contest::Milliseconds(contest::parse_id(context.query("since")))),
                                 board, contest::parse_id(context.query("version"))});
    return Streaming();
}

}  // namespace grader::server::pages

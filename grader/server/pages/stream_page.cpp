#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {

Answer event_stream(Visit& visit) {
    // The page is told that its session has ended, and whether the browser has another account's now.
    if (const std::string page_account = visit.query("account");
        !page_account.empty() && page_account != visit.account_key()) {
        const std::string event = std::string("event: session\ndata: ") +
                                  (visit.viewer().id.empty() ? "ended" : "replaced") + "\n\n";
        return http::Response{200, {{"Content-Type", "text/event-stream"}}, {http::chunk_of(event)}};
    }
    const std::string view = visit.query("board");
    if (view == "jury" && (!is_jury(visit.viewer()) || visit.caller.must_change_password))
        throw Forbidden("Your account may not do this.");
    LiveBoard* board = view == "jury"     ? &visit.site.full_board
                       : view == "public" ? &visit.site.public_board
                                          : nullptr;
    // What is on a projector is for the whole room, whoever has logged in there.
    const bool is_as_guest = !visit.query("bare").empty() || visit.caller.must_change_password;
    visit.site.streams.open(
        *visit.reply, is_as_guest && view != "jury" ? Caller() : visit.caller,
        {Moment(Span(serial_in(visit.query("since")))), board, serial_in(visit.query("version"))});
    return Streaming();
}

}  // namespace grader::web

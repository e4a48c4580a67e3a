#pragma once

#include "server/request_context.hpp"

namespace grader::server::pages {

/// Names the cookie in which a browser keeps the time of the newest message that the account has seen.
std::string read_cookie_name(const RequestContext& context);

/// Selects the messages to list. With `may_follow_up`, each answer to the viewer's own question gets a form
/// for a follow-up question.
struct MessageList {
    std::function<bool(const contest::Clarification&)> is_wanted;
    std::size_t limit = 0;
    bool may_follow_up = false;
};

/// Renders the newest wanted clarifications that the viewer may see. The text is empty if there are none.
std::string messages_markup(const RequestContext& context, const contest::ReadView& read_view,
                            const MessageList& list);

json::object message_values(const contest::Viewer& viewer, const contest::ContestState& state,
                            const contest::Clarification& message);

}  // namespace grader::server::pages

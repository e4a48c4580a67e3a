#pragma once

#include "server/request_context.hpp"

namespace grader::server::pages {

/// The cookie in which a browser keeps the time of the newest message that the account has had on its screen.
std::string read_cookie_name(const RequestContext& context);

/// With `may_follow_up`, each answer to the visitor's own question has a form for a further one.
struct MessageList {
    std::function<bool(const contest::Clarification&)> is_wanted;
    std::size_t limit = 0;
    bool may_follow_up = false;
};

/// The latest clarifications that the visitor may see and that are wanted. Empty if there are none.
std::string messages_markup(const RequestContext& context, const contest::ReadView& read_view,
                            const MessageList& list);

json::object message_values(const contest::Viewer& viewer, const contest::ContestState& state,
                            const contest::Clarification& message);

}  // namespace grader::server::pages

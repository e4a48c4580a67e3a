// This file produces one client's event feed, as lines of JSON.
#pragma once

#include "server/api/feed_plan.hpp"

namespace grader::server::api {

class Feed {
public:
    /// The feed starts at the beginning if `since_token` is empty. Throws RuleViolation.
    Feed(ApiView view, std::string_view since_token);

    /// Returns the next lines, and stops soon after `enough` bytes. The text is empty if there is nothing
    /// new.
    std::string next_lines(Bytes enough);
    /// Returns whether the feed is over for good. The answer is valid once next_lines() has returned no text.
    bool has_ended() const { return position_.to.stage == FeedCursor::Stage::over; }

private:
    bool begin_round();
    void write_step(const Step& step, std::size_t skipped, std::string& lines);
    void add_line(const json::value& id, json::value data, std::string& lines) const;

    ApiView view_;
    FeedPosition position_;
    std::vector<Step> steps_;
    std::size_t next_step_ = 0;
    /// The number of objects in the first step that the client received before it reconnected.
    std::size_t skipped_ = 0;
    /// The last version sent of each object that is recomputed after any change, such as an award. The key is
    /// the type and the id.
    std::map<std::pair<Type, std::string>, json::object> told_;
};

}  // namespace grader::server::api

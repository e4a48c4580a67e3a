// One client's event feed, as lines of JSON.
#pragma once

#include "server/api/feed_plan.hpp"

namespace grader::server::api {

class Feed {
public:
    /// From the beginning, if `since_token` is empty. Throws RuleViolation.
    Feed(ApiView view, std::string_view since_token);

    /// Stops soon after `enough`. Empty if there is nothing to tell now.
    std::string next_lines(Bytes enough);
    /// Once next_lines() has come back empty: there will never be more.
    bool has_ended() const { return position_.to.stage == FeedCursor::Stage::over; }

private:
    bool begin_round();
    void write_step(const Step& step, std::size_t skipped, std::string& lines);
    void add_line(const json::value& id, json::value data, std::string& lines) const;

    ApiView view_;
    FeedPosition position_;
    std::vector<Step> steps_;
    std::size_t next_step_ = 0;
    /// Of the first step, the objects that the client has had.
    std::size_t skipped_ = 0;
    /// What was last told of those objects that are looked at again after any change, by type and id.
    std::map<std::pair<Type, std::string>, json::object> told_;
};

}  // namespace grader::server::api

#include "server/api/feed.hpp"

#include <algorithm>
#include <utility>

#include "base/stored_form.hpp"

namespace grader::server::api {

Feed::Feed(ApiView view, std::string_view since_token) : view_(std::move(view)) {
    if (since_token.empty()) return;
    position_ = position_of(since_token, view_);
    steps_ = plan_round(view_, position_.from, position_.to);
    next_step_ = static_cast<std::size_t>(std::lower_bound(steps_.begin(), steps_.end(), position_.step) -
                                          steps_.begin());
    if (next_step_ < steps_.size() && !(position_.step < steps_[next_step_])) skipped_ = position_.told;
}

bool Feed::begin_round() {
    const FeedCursor now = cursor_of(view_.repository.read());
    if (now == position_.to) return false;
    position_ = {position_.to, now};
    steps_ = plan_round(view_, position_.from, now);
    next_step_ = 0;
    return true;
}

void Feed::add_line(const json::value& id, json::value data, std::string& lines) const {
    lines += json_line({{"type", collection_of(position_.step.type).name},
                        {"id", id},
                        {"data", std::move(data)},
                        {"token", token_of(position_, view_)}});
}

void Feed::write_step(const Step& step, std::size_t skipped, std::string& lines) {
    const Collection& collection = collection_of(step.type);
    position_.step = step;
    position_.told = 1;
    if (step.action != Step::Action::tell && skipped > 0) return;
    if (step.action == Step::Action::replace) {
        std::erase_if(told_, [&](const auto& entry) { return entry.first.first == step.type; });
        return add_line(nullptr, parse_stored(list_of(collection, view_)), lines);
    }
    Objects objects = collection.objects(view_, step.key);
    if (step.action == Step::Action::remove) {
        if (objects.empty()) add_line(json_text(step.key), nullptr, lines);
        return;
    }
    for (position_.told = skipped; position_.told < objects.size();) {
        json::object& object = objects[position_.told++];
        // The contest's results became final during this round. The state with "end_of_updates" must be the
        // last event, so it is held back until the next round, which sends the remaining changes.
        if (step.type == Type::state && !object["end_of_updates"].is_null() && !has_ended()) continue;
        const std::string id = collection.is_singleton() ? "" : std::string(object["id"].as_string());
        if (collection.keys == nullptr && std::exchange(told_[{step.type, id}], object) == object) continue;
        add_line(reference_to(id), std::move(object), lines);
    }
}

std::string Feed::next_lines(Bytes enough) {
    std::string lines;
    while (lines.size() < enough) {
        if (next_step_ < steps_.size()) {
            write_step(steps_[next_step_++], std::exchange(skipped_, 0), lines);
        } else if ((has_ended() && told_.contains({Type::state, ""})) || !begin_round()) {
            break;
        }
    }
    return lines;
}

}  // namespace grader::server::api

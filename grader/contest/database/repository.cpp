#include "contest/database/repository.hpp"

#include "base/log.hpp"

namespace grader {

Moment moment_now() {
    return std::chrono::floor<Span>(std::chrono::system_clock::now());
}

Ledger::Ledger(Store& store)
    : store_(store), last_event_(store.last_event()), last_audit_entry_(store.last_audit_entry()) {
    store_.load(state_);
}

Reading Ledger::read() const {
    const std::lock_guard turn(turnstile_);
    return {std::shared_lock(sharing_), state_, moment_now(), revision_, last_event_, last_audit_entry_};
}

void Ledger::change(const std::function<void(Edit&)>& prepare, Durability durability) {
    const std::lock_guard lock(changing_);
    Edit edit{{}, state_, moment_now(), store_};
    prepare(edit);
    if (edit.is_empty()) return;
    try {
        store_.commit(edit);
        is_failing_ = false;
    } catch (const StoreError& error) {
        is_failing_ = true;
        log::warning(std::string("cannot write to the contest's database: ") + error.what());
        if (durability == Durability::required) throw;
    }
    apply(edit);
    for (const Listener& listener : listeners_) listener(edit, state_);
}

void Ledger::apply(const Change& change) {
    const std::lock_guard turn(turnstile_);
    const std::lock_guard alone(sharing_);
    for (const Record& record : change.removed) state_.remove(record);
    for (const Record& record : change.put) state_.put(record);
    for (const std::vector<Record>* records : {&change.removed, &change.put}) {
        for (const Record& record : *records) {
            public_keeper_.notice(record, state_);
            full_keeper_.notice(record, state_);
        }
    }
    ++revision_;
    last_event_ = store_.last_event();
    last_audit_entry_ = store_.last_audit_entry();
}

Ledger::Subscription Ledger::listen(Listener listener) {
    const std::lock_guard lock(changing_);
    const auto place = listeners_.insert(listeners_.end(), std::move(listener));
    return {nullptr, [this, place](void* /*nothing*/) {
                const std::lock_guard again(changing_);
                listeners_.erase(place);
            }};
}

Scoreboard Ledger::public_scoreboard(const Reading& reading) const {
    const std::lock_guard lock(scoring_);
    return public_keeper_.scoreboard(state_, public_viewpoint(state_.schedule, reading.now));
}

Scoreboard Ledger::full_scoreboard(const Reading& reading) const {
    const std::lock_guard lock(scoring_);
    return full_keeper_.scoreboard(reading.state, {});
}

std::optional<Rational> Ledger::score_raised_by(const Reading& reading,
                                                const ContestSubmission& submission) const {
    const std::lock_guard lock(scoring_);
    return full_keeper_.score_raised_by(reading.state, submission);
}

}  // namespace grader

#include "contest/database/repository.hpp"

#include "base/log.hpp"

namespace grader::contest {

Repository::Repository(Store& store)
    : store_(store), last_event_(store.last_event()), last_audit_entry_(store.last_audit_entry()) {
    store_.load(state_);
}

ReadView Repository::read() const {
    const std::lock_guard turn(turnstile_);
    return {std::shared_lock(sharing_), state_, current_time(), revision_, last_event_, last_audit_entry_};
}

void Repository::change(const std::function<void(Transaction&)>& prepare, Durability durability) {
    const std::lock_guard lock(changing_);
    Transaction transaction{{}, state_, current_time(), store_};
    prepare(transaction);
    if (transaction.is_empty()) return;
    try {
        store_.commit(transaction);
        is_failing_ = false;
    } catch (const StoreError& error) {
        is_failing_ = true;
        log::warning(std::string("cannot write to the contest's database: ") + error.what());
        if (durability == Durability::required) throw;
    }
    apply(transaction);
    for (const Listener& listener : listeners_) listener(transaction, state_);
}

void Repository::apply(const Change& change) {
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

Repository::Subscription Repository::listen(Listener listener) {
    const std::lock_guard lock(changing_);
    const auto place = listeners_.insert(listeners_.end(), std::move(listener));
    return {nullptr, [this, place](void* /*nothing*/) {
                const std::lock_guard again(changing_);
                listeners_.erase(place);
            }};
}

Scoreboard Repository::public_scoreboard(const ReadView& read_view) const {
    const std::lock_guard lock(scoring_);
    return public_keeper_.scoreboard(state_, public_viewpoint(state_.schedule, read_view.now));
}

Scoreboard Repository::full_scoreboard(const ReadView& read_view) const {
    const std::lock_guard lock(scoring_);
    return full_keeper_.scoreboard(read_view.state, {});
}

std::optional<Rational> Repository::score_raised_by(const ReadView& read_view,
                                                    const ContestSubmission& submission) const {
    const std::lock_guard lock(scoring_);
    return full_keeper_.score_raised_by(read_view.state, submission);
}

}  // namespace grader::contest

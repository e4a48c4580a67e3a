#include "contest/actions/outages.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/parallel.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/schedule_change.hpp"

namespace grader::contest {
namespace {

constexpr std::chrono::seconds beat_interval(1);
/// A longer gap between two heartbeats means that the server or its machine was suspended.
constexpr std::chrono::seconds longest_gap(10);

template <class Row>
void retime(Transaction& transaction, const Schedule& schedule, const ById<Row>& table, Timestamp from) {
    for (const auto& [id, row] : table) {
        if (row.time <= from || row.contest_time == schedule.contest_time(row.time)) continue;
        Row changed = row;
        changed.contest_time = schedule.contest_time(row.time);
        transaction.put.emplace_back(std::move(changed));
    }
}

void retime_records(Transaction& transaction, const Schedule& schedule, Timestamp from) {
    retime(transaction, schedule, transaction.state.submissions, from);
    retime(transaction, schedule, transaction.state.clarifications, from);
}

void record_outage(Repository& repository, Timestamp from) {
    const auto record = [&](Transaction& transaction) {
        Schedule schedule = transaction.state.schedule;
        schedule.note_outage(from, transaction.now);
        if (schedule == transaction.state.schedule) return;
        const Outage& outage = schedule.outages.back();
        const bool is_paused = schedule.counts_as_pause(outage);
        const std::string words =
            "was down for " + format_span(std::chrono::ceil<std::chrono::seconds>(outage.to - outage.from));
        transaction.note("the server", words + (is_paused ? ", and paused the contest" : ""), clock_subject);
        log::warning("the server " + words +
                     (is_paused ? ", and the contest would have ended meanwhile, so it is paused; resume or "
                                  "end it on the Admin page"
                                : " while the clock ran; an admin can count that as a pause"));
        retime_records(transaction, schedule, outage.from);
        transaction.put.emplace_back(std::move(schedule));
    };
    repository.change(record, Repository::Durability::if_possible);
}

Outage& outage_from(Schedule& schedule, Timestamp from) {
    const auto found = std::ranges::find(schedule.outages, from, &Outage::from);
    if (found == schedule.outages.end()) throw NotFound("There is no such outage.");
    return *found;
}

}  // namespace

Heartbeat::Heartbeat(Repository& repository, Store& store, std::optional<Timestamp> last_beat)
    : repository_(repository), store_(store) {
    if (last_beat) record_outage(repository, *last_beat);
    write(current_time());
    thread_ = std::jthread([this](const std::stop_token& stop) { beat_until_stopped(stop); });
}

void Heartbeat::beat_until_stopped(const std::stop_token& stop) {
    bool was_running = true;
    for (Timestamp last = current_time(); sleep_unless_stopped(beat_interval, stop);) {
        const Timestamp now = current_time();
        if (now - last > longest_gap) record_outage(repository_, last);
        last = now;
        // The heartbeat is written only while the contest's clock runs, so that a server that waits for days
        // does not keep its disk busy.
        const bool is_running = repository_.read()->schedule.phase(now) == Phase::running;
        if (std::exchange(was_running, is_running) || is_running) write(now);
    }
    write(current_time());
}

void Heartbeat::write(Timestamp now) {
    try {
        store_.set_heartbeat(now);
    } catch (const StoreError&) {
        // ignored: if the disk is full, the next outage only seems longer than it was.
    }
}

std::string decide_on_outage(Repository& repository, const Actor& admin, Timestamp from,
                             OutageChoice choice) {
    if (choice == OutageChoice::acknowledge) {
        repository.change([&](Transaction& transaction) {
            Schedule schedule = transaction.state.schedule;
            outage_from(schedule, from).is_acknowledged = true;
            transaction.put.emplace_back(std::move(schedule));
        });
        return "The clock stays as it is.";
    }
    const bool counts = choice == OutageChoice::count_as_pause;
    const Question question = counts ? Question{"Count the outage as a pause?",
                                                "Count it",
                                                {"Submissions after it get earlier contest times."}}
                                     : Question{"Stop counting the outage as a pause?",
                                                "Stop counting it",
                                                {"Submissions after it get later contest times."}};
    const auto step = [&](Schedule& schedule, Transaction& transaction) {
        Outage& outage = outage_from(schedule, from);
        outage.is_acknowledged = true;
        schedule.count_as_pause(outage, counts, transaction.now);
        retime_records(transaction, schedule, from);
        return fmt::format("{} the outage from {} as a pause", counts ? "counted" : "stopped counting",
                           shown_time(transaction.state, from));
    };
    return change_schedule(repository, admin, question, step, ScheduleCause::outage);
}

std::string outage_text(const ContestState& state, const Outage& outage) {
    return fmt::format("The server was down for {}, from {}.",
                       format_span(std::chrono::ceil<std::chrono::seconds>(outage.to - outage.from)),
                       shown_time(state, outage.from));
}

}  // namespace grader::contest

#include "jobs/nats/job_stream.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "jobs/nats/envelope.hpp"

namespace grader::jobs::nats {
namespace {

// These are JetStream's error codes.
constexpr int no_such_consumer = 10014;
constexpr int stream_name_is_taken = 10058;
constexpr int wrong_last_sequence = 10071;

std::int64_t in_nanoseconds(std::chrono::nanoseconds time) {
    return time.count();
}

void check_answer(const Message& answer, int harmless_code = 0) {
    const Envelope details = Envelope::open(answer.body).part("error");
    if (details.head.empty()) return;
    if (harmless_code == 0 || details.number("err_code") != static_cast<std::uint64_t>(harmless_code))
        throw NoAnswer("JetStream says: " + printable_line(details.text("description")));
}

void call_jetstream(const Broker& broker, const std::string& method, const json::object& arguments,
                    const std::stop_token& stop, int harmless_code = 0) {
    check_answer(broker.ask("$JS.API." + method, arguments.empty() ? "" : json::serialize(arguments), stop),
                 harmless_code);
}

std::string subjects_of(const Consumer& consumer) {
    return fmt::format("grader.jobs.{}.{}.", consumer.coordinator, consumer.needs);
}

}  // namespace

void JobStream::open(const std::stop_token& stop) const {
    // An existing stream is left as it is, because an administrator may have given it other limits or
    // replicas.
    call_jetstream(broker_, "STREAM.CREATE.GRADER",
                   {{"name", "GRADER"},
                    {"subjects", json::array{"grader.jobs.>"}},
                    {"retention", "workqueue"},
                    {"storage", "file"},
                    {"max_age", in_nanoseconds(std::chrono::hours(24))},
                    {"duplicate_window", in_nanoseconds(std::chrono::minutes(2))}},
                   stop, stream_name_is_taken);
}

void JobStream::open(const Consumer& consumer, Duration deadline, const std::stop_token& stop) const {
    call_jetstream(broker_, "CONSUMER.DURABLE.CREATE.GRADER." + consumer.name(),
                   {{"stream_name", "GRADER"},
                    {"config",
                     {{"durable_name", consumer.name()},
                      {"filter_subject", subjects_of(consumer) + "*"},
                      {"ack_policy", "explicit"},
                      {"ack_wait", in_nanoseconds(deadline)},
                      {"max_ack_pending", -1},
                      {"inactive_threshold", in_nanoseconds(std::chrono::hours(1))}}}},
                   stop);
}

void JobStream::close(const Consumer& consumer, const std::stop_token& stop) const {
    call_jetstream(broker_, "CONSUMER.DELETE.GRADER." + consumer.name(), {}, stop, no_such_consumer);
}

void JobStream::remove_jobs_of(const std::string& coordinator, const std::stop_token& stop) const {
    call_jetstream(broker_, "STREAM.PURGE.GRADER", {{"filter", "grader.jobs." + coordinator + ".>"}}, stop);
}

void JobStream::offer(const Consumer& consumer, const std::string& job, const std::string& attempt,
                      const std::stop_token& stop) const {
    check_answer(broker_.ask(subjects_of(consumer) + job, job, stop,
                             {{"Nats-Msg-Id", attempt}, {"Nats-Expected-Last-Subject-Sequence", "0"}}),
                 wrong_last_sequence);
}

std::optional<Delivery> JobStream::take(const Consumer& consumer) const {
    // This request gets no stop token. If it were cancelled while a job was being delivered, no worker would
    // get that job until its deadline had passed.
    Message answer = broker_.ask("$JS.API.CONSUMER.MSG.NEXT.GRADER." + consumer.name(),
                                 R"({"batch":1,"no_wait":true})", {});
    if (answer.reply_to.empty()) return std::nullopt;
    return Delivery{std::move(answer.body), std::move(answer.reply_to)};
}

}  // namespace grader::jobs::nats

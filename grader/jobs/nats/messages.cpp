#include "jobs/nats/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/display.hpp"
#include "base/stored_form.hpp"

namespace grader::jobs::nats {
namespace {

constexpr std::size_t longest_reported_text = 200;

template <class Range>
json::array array_of(const Range& words) {
    return json::array(words.begin(), words.end());
}

Words words_in(const json::value& list) {
    Words words;
    for (const json::value& item : list.is_array() ? list.get_array() : json::array()) {
        if (item.is_string()) words.emplace_back(item.get_string());
    }
    return words;
}

Duration duration_in(const Envelope& envelope, std::string_view name) {
    return Duration(static_cast<Duration::rep>(
        std::min<std::uint64_t>(envelope.number(name), Duration(std::chrono::hours(1000)).count())));
}

std::string shown_text(const Envelope& envelope, std::string_view name) {
    return abridged(printable_line(envelope.text(name)), longest_reported_text);
}

unsigned count_in(const Envelope& envelope, std::string_view name) {
    return static_cast<unsigned>(std::min<std::uint64_t>(envelope.number(name), 1024));
}

}  // namespace

std::string rpc_subject(const std::string& coordinator, std::string_view kind) {
    return fmt::format("grader.desks.{}.{}", coordinator, kind);
}

std::string encoded(const Announcement& announcement) {
    json::object consumers;
    for (const auto& [needs, languages] : announcement.consumers) consumers[needs] = array_of(languages);
    return Envelope{{{"protocol", announcement.protocol},
                     {"coordinator", announcement.coordinator},
                     {"deadline", announcement.deadline.count()},
                     {"lines", std::move(consumers)},
                     {"is_last", announcement.is_last}}}
        .sealed();
}

Announcement announcement_in(std::string_view message) {
    const Envelope envelope = Envelope::open(message);
    Announcement announcement{envelope.number("protocol"),
                              envelope.text("coordinator"),
                              duration_in(envelope, "deadline"),
                              {},
                              envelope.flag("is_last")};
    const Envelope consumers = envelope.part("lines");
    for (const auto& consumer : consumers.head) {
        const Words languages = words_in(consumer.value());
        announcement.consumers[std::string(consumer.key())] = {languages.begin(), languages.end()};
    }
    return announcement;
}

std::string encoded(const Report& report) {
    const auto& [name, grader_version, slots, busy, sandbox, test_time, toolchains, is_draining] =
        report.worker;
    json::object toolchains_json;
    for (const auto& [code, toolchain] : toolchains)
        toolchains_json[code] = {{"version", toolchain.version},
                                 {"recipe", toolchain.recipe},
                                 {"installation", toolchain.installation}};
    return Envelope{{{"protocol", report.protocol},
                     {"id", report.id},
                     {"is_last", report.is_last},
                     {"name", name},
                     {"grader_version", grader_version},
                     {"slots", slots},
                     {"busy", busy},
                     {"sandbox", sandbox},
                     {"test_time", test_time.count()},
                     {"toolchains", std::move(toolchains_json)},
                     {"is_draining", is_draining}}}
        .sealed();
}

Report report_in(std::string_view message) {
    const Envelope envelope = Envelope::open(message);
    Report report{envelope.number("protocol"),
                  envelope.text("id"),
                  {shown_text(envelope, "name"),
                   shown_text(envelope, "grader_version"),
                   count_in(envelope, "slots"),
                   count_in(envelope, "busy"),
                   shown_text(envelope, "sandbox"),
                   duration_in(envelope, "test_time"),
                   {},
                   envelope.flag("is_draining")},
                  envelope.flag("is_last")};
    const Envelope toolchains = envelope.part("toolchains");
    for (const auto& entry : toolchains.head) {
        const Envelope toolchain = toolchains.part(entry.key());
        report.worker.toolchains[printable_line(entry.key())] = {shown_text(toolchain, "version"),
                                                                 shown_text(toolchain, "recipe"),
                                                                 shown_text(toolchain, "installation")};
    }
    return report;
}

std::string encoded(const JudgingTask& task) {
    // The structured bindings name every member, so that adding a member without encoding it fails to
    // compile.
    const auto& [package, submission, kind, input, policy] = task;
    const auto& [all_tests, rerun, only, watch_for, wants_second_failure, uses_cache, diagnoses, shown_tests,
                 tests_at_once, keeps_failed_output, needs_quiet_machine, sought] = policy;
    // Only `verify` seeks verdicts, and it uses no remote workers.
    if (!sought.empty()) throw std::logic_error("a policy that seeks verdicts cannot be sent to a worker");
    return Envelope{{{"package", package},
                     {"submission", stored_form(submission)},
                     {"is_trial", kind != JudgingTask::Kind::judge},
                     {"has_input", kind == JudgingTask::Kind::try_input},
                     {"all_tests", all_tests},
                     {"rerun", rerun},
                     {"only", array_of(only)},
                     {"watch_for", watch_for.count()},
                     {"wants_second_failure", wants_second_failure},
                     {"uses_cache", uses_cache},
                     {"diagnoses", diagnoses},
                     {"shown_tests", array_of(shown_tests)},
                     {"tests_at_once", tests_at_once},
                     {"keeps_failed_output", keeps_failed_output},
                     {"needs_quiet_machine", needs_quiet_machine}},
                    input}
        .sealed();
}

JudgingTask task_in(std::string_view text) {
    using enum JudgingTask::Kind;
    const Envelope task = Envelope::open(text);
    return {task.text("package"),
            from_stored_form<runner::Submission>(task.head.at("submission")),
            !task.flag("is_trial")   ? judge
            : task.flag("has_input") ? try_input
                                     : try_samples,
            task.bytes,
            {task.flag("all_tests"), task.flag("rerun"), words_in(task.head.at("only")),
             duration_in(task, "watch_for"), task.flag("wants_second_failure"), task.flag("uses_cache"),
             task.flag("diagnoses"), words_in(task.head.at("shown_tests")), count_in(task, "tests_at_once"),
             task.flag("keeps_failed_output"), task.flag("needs_quiet_machine")}};
}

std::string encoded(const problem::Judgement& judgement) {
    return json::serialize(stored_form(judgement));
}

problem::Judgement judgement_in(std::string_view text) {
    return from_stored_form<problem::Judgement>(parse_stored(text));
}

}  // namespace grader::jobs::nats

#include "jobs/nats/rpc_server.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/files.hpp"

namespace grader::jobs::nats {
namespace {

constexpr Bytes largest_result = 256 * MiB;
constexpr std::chrono::minutes life_of_an_upload(2);

Envelope unwanted() {
    return {{{"is_unwanted", true}}};
}

Envelope passed_on() {
    return {{{"is_passed_on", true}}};
}

}  // namespace

RpcServer::RpcServer(const Broker& broker, const std::string& coordinator, Dispatch& dispatch,
                     ProblemStore& problem_store, std::function<void()> on_change)
    : broker_(broker), dispatch_(dispatch), problem_store_(problem_store), on_change_(std::move(on_change)) {
    const std::array<std::pair<const char*, Answering>, 3> kinds = {{{"claim", &RpcServer::hand_out_task},
                                                                     {"file", &RpcServer::hand_out_file},
                                                                     {"result", &RpcServer::take_result}}};
    for (const auto& [kind, answer] : kinds) {
        threads_.emplace_back(
            [this, questions = broker.subscribe(rpc_subject(coordinator, kind)),
             answer = answer](const std::stop_token& stop) { serve(questions, answer, stop); });
    }
}

void RpcServer::close() {
    for (std::jthread& thread : threads_) thread.request_stop();
}

void RpcServer::serve(const Subscription& questions, Answering answer, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::optional<Message> message;
        try {
            message = questions.next(heartbeat_interval, stop);
            if (message)
                broker_.post(message->reply_to,
                             (this->*answer)(Envelope::open(message->body), stop).sealed());
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& fault) {
            if (message) broker_.post(message->reply_to, Envelope{{{"error", fault.what()}}}.sealed());
        }
    }
}

Envelope RpcServer::hand_out_task(const Envelope& question, const std::stop_token& stop) {
    const Dispatch::SharedJob dispatched = dispatch_.find(question.text("job"), stop);
    if (dispatched && dispatch_.is_for_others(*dispatched, question.text("worker_id"))) return passed_on();
    // `needs` is compared too, because a message from before a restart may use the same id for another job.
    const bool is_wanted = dispatched && dispatched->needs == question.text("needs") &&
                           dispatch_.claim(*dispatched, question.text("receipt"), question.text("worker_id"),
                                           question.text("worker_name"), stop);
    on_change_();
    if (!is_wanted) return unwanted();
    const std::string_view text = dispatched->text.view();
    return {{{"digest", dispatched->text.digest().hex()}, {"size", text.size()}},
            std::string(text.substr(std::min<std::size_t>(question.number("from"), text.size()),
                                    broker_.piece_size()))};
}

Envelope RpcServer::hand_out_file(const Envelope& question, const std::stop_token& /*stop*/) {
    const std::string digest = question.text("digest");
    const std::optional<fs::path> path = problem_store_.path_of(digest);
    if (!path) throw std::runtime_error("the coordinator has no file " + in_quotes(digest));
    const Bytes size = fs::file_size(*path);
    const Bytes from = std::min(question.number("from"), size);
    return {{{"digest", digest}, {"size", size}},
            read_at(open_or_throw(AT_FDCWD, *path, O_RDONLY).get(), from,
                    std::min<Bytes>(broker_.piece_size(), size - from))};
}

problem::Judgement RpcServer::checked_result(const DispatchedJob& dispatched, const Envelope& question,
                                             std::string_view text) const {
    try {
        if (question.number("size") > largest_result)
            throw std::runtime_error("it is larger than " + format_size(largest_result));
        if (Digest::of(text).hex() != question.text("digest")) throw std::runtime_error("it is damaged");
        problem::Judgement judgement = judgement_in(text);
        const problem::Problem& problem = problem_store_.get(dispatched.task.package).problem;
        const auto is_known = [&](const problem::TestResult& test) {
            return test.index < problem.tests.size();
        };
        const auto is_at_fault = [&](const problem::TestResult& test) {
            return test.index == judgement.fault->test;
        };
        const bool fits = std::ranges::all_of(judgement.tests, is_known) &&
                          (judgement.groups.empty() || judgement.groups.size() == problem.groups.size()) &&
                          (!judgement.fault || std::ranges::any_of(judgement.tests, is_at_fault));
        if (dispatched.task.kind == JudgingTask::Kind::judge && !fits)
            throw std::runtime_error("it does not fit the problem");
        if (judgement.has_judge_error())
            judgement.message +=
                fmt::format("{}(on {})", judgement.message.empty() ? "" : " ", question.text("worker_name"));
        return judgement;
    } catch (const std::exception& fault) {
        return {.message = fmt::format("the result from {} cannot be used: {}", question.text("worker_name"),
                                       fault.what())};
    }
}

Envelope RpcServer::take_result(const Envelope& question, const std::stop_token& stop) {
    const auto now = std::chrono::steady_clock::now();
    std::erase_if(uploads_,
                  [&](const auto& entry) { return now - entry.second.touched > life_of_an_upload; });
    const Dispatch::SharedJob dispatched = dispatch_.find(question.text("job"), stop);
    if (!dispatched || dispatched->text.digest().hex() != question.text("task")) {
        ++ignored_results_;
        return unwanted();
    }
    const Bytes size = question.number("size");
    Upload& upload = uploads_[question.text("receipt")];
    upload.touched = now;
    if (question.number("from") == upload.bytes.size()) upload.bytes += question.bytes;
    if (upload.bytes.size() < size && size <= largest_result) return {{{"has", upload.bytes.size()}}};
    const problem::Judgement judgement = checked_result(*dispatched, question, upload.bytes);
    uploads_.erase(question.text("receipt"));
    if (judgement.has_judge_error()) {
        dispatch_.note_judge_error(*dispatched, question.text("receipt"), question.text("worker_id"));
        if (dispatch_.is_for_others(*dispatched, question.text("worker_id"))) return passed_on();
    }
    if (!dispatch_.finish(*dispatched, judgement, stop)) ++ignored_results_;
    on_change_();
    return {{{"has", size}}};
}

}  // namespace grader::jobs::nats

#include "jobs/nats/rpc_client.hpp"

#include "base/base.hpp"
#include "base/checked_value.hpp"

namespace grader::jobs::nats {

RpcClient::RpcClient(const Broker& broker, std::string coordinator, std::string worker_id,
                     std::string worker_name, std::stop_token stop)
    : broker_(broker),
      coordinator_(std::move(coordinator)),
      worker_id_(std::move(worker_id)),
      worker_name_(std::move(worker_name)),
      stop_(std::move(stop)) {}

Envelope RpcClient::ask(std::string_view kind, Envelope question) const {
    question.head["worker_id"] = worker_id_;
    question.head["worker_name"] = worker_name_;
    const std::string sealed = question.sealed();
    std::optional<std::chrono::steady_clock::time_point> end;
    for (;;) {
        try {
            Envelope answer =
                Envelope::open(broker_.ask(rpc_subject(coordinator_, kind), sealed, stop_).body);
            if (!answer.text("error").empty()) throw std::runtime_error(answer.text("error"));
            if (answer.flag("is_passed_on")) throw PassedOn{};
            return answer;
        } catch (const NoAnswer&) {
            const auto now = std::chrono::steady_clock::now();
            // A claim is given up sooner, because no work is lost on a job that has not begun.
            if (!end) end = now + (kind == "claim" ? longest_silence : patience_for_a_coordinator);
            if (now > *end || broker_.is_closed()) throw;
            if (!sleep_unless_stopped(std::chrono::milliseconds(250), stop_)) throw Cancelled{};
        }
    }
}

std::optional<std::string> RpcClient::download(std::string_view kind, json::object head) const {
    std::string bytes;
    for (;;) {
        head["from"] = bytes.size();
        const Envelope piece = ask(kind, {head});
        if (piece.flag("is_unwanted")) return std::nullopt;
        bytes.reserve(piece.number("size"));
        bytes += piece.bytes;
        if (bytes.size() < piece.number("size") && !piece.bytes.empty()) continue;
        if (Digest::of(bytes).hex() == piece.text("digest")) return bytes;
        throw std::runtime_error("the coordinator's file " + piece.text("digest") + " is damaged");
    }
}

std::optional<Claimed> RpcClient::claim(const Consumer& consumer, const Delivery& delivery) const {
    const std::optional<std::string> text =
        download("claim", {{"job", delivery.job}, {"needs", consumer.needs}, {"receipt", delivery.receipt}});
    if (!text) return std::nullopt;
    return Claimed{task_in(*text), Digest::of(*text).hex()};
}

std::string RpcClient::file(const std::string& digest) const {
    return checked_value(download("file", {{"digest", digest}}));
}

bool RpcClient::hand_in(const Delivery& delivery, const Claimed& claimed,
                        const problem::Judgement& judgement) const {
    const std::string text = encoded(judgement);
    json::object head = {{"job", delivery.job},
                         {"receipt", delivery.receipt},
                         {"task", claimed.digest},
                         {"digest", Digest::of(text).hex()},
                         {"size", text.size()}};
    // Each answer says how many bytes the coordinator has, so the upload starts again if the coordinator
    // restarts.
    for (std::size_t from = 0; from < text.size();) {
        head["from"] = from;
        const Envelope answer = ask("result", {head, text.substr(from, broker_.piece_size())});
        if (answer.flag("is_unwanted")) return false;
        from = answer.number("has");
    }
    return true;
}

}  // namespace grader::jobs::nats

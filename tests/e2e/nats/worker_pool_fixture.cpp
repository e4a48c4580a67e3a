#include <algorithm>

#include "e2e/nats/worker_pool_fixture.hpp"

namespace grader::testing {

RemoteWorkers::~RemoteWorkers() {
    while (!workers.empty()) stop_worker(std::string(workers.begin()->first), SIGKILL);
    if (broker) stop_broker();
}

void RemoteWorkers::start_broker(const Words& flags) {
    Words command = {NATS_SERVER, "-a", "127.0.0.1", "-p",
                     broker_port == 0 ? "-1" : std::to_string(broker_port)};
    command.insert(command.end(), flags.begin(), flags.end());
    if (flags == Words{"-js"}) command.insert(command.end(), {"-sd", files.path("broker")});
    broker.emplace(start_program(command));
    if (!eventually([&] { return contains(broker->printed_so_far(), "Server is ready"); }))
        throw std::runtime_error("nats-server did not start: " + broker->printed_so_far());
    broker_port = static_cast<std::uint16_t>(
        std::stoi(between(broker->printed_so_far(), "client connections on 127.0.0.1:", "\n")));
}

void RemoteWorkers::stop_broker(int signal) {
    ::kill(broker->pid(), signal);
    std::exchange(broker, std::nullopt)->wait();
}

Words RemoteWorkers::queue_flags() const {
    return {"--queue", queue_url(), "--queue-deadline", "1", "--metrics", "0"};
}

void RemoteWorkers::start_worker(const std::string& name, const Words& flags) {
    Words command = {"worker", "--name", name, "--json", "--metrics", "0", "-j", "1"};
    for (const auto& [flag, default_value] :
         {std::pair("--queue", queue_url()), {"--languages", "c,python3"}}) {
        if (std::ranges::count(flags, flag) == 0) command.insert(command.end(), {flag, default_value});
    }
    command.insert(command.end(), flags.begin(), flags.end());
    const Running& worker = workers.emplace(name, start(command)).first->second;
    if (!eventually([&] { return contains(worker.printed_so_far(), "\"slots\""); }))
        throw std::runtime_error("the worker did not start: " + worker.printed_so_far());
}

Finished RemoteWorkers::stop_worker(const std::string& name, int signal) {
    ::kill(workers.at(name).pid(), signal);
    return workers.extract(name).mapped().wait();
}

HttpAnswer RemoteWorkers::monitor(const std::string& name, const std::string& path) const {
    const Running& running = workers.contains(name) ? workers.at(name) : *server;
    const std::string digits = between(running.printed_so_far(), R"("metrics":"http://127.0.0.1:)", "/");
    return HttpClient(static_cast<std::uint16_t>(std::stoi(digits))).get(path);
}

double RemoteWorkers::metric(const std::string& name, const std::string& metric_name) const {
    return std::stod(between(monitor(name, "/metrics").body, "\ngrader_" + metric_name + " ", "\n"));
}

std::string RemoteWorkers::await_worker_of(const std::string& submission_id) const {
    Visitor judge = as("judge");
    std::string found;
    const bool has_begun = eventually([&] {
        const std::string row =
            between(judge.page("/jury/queue"), "submission " + submission_id + "<", "</tr>");
        for (const auto& [name, worker] : workers) {
            if (contains(row, ">" + name)) found = name;
        }
        return !found.empty();
    });
    if (!has_begun) throw std::runtime_error("no worker took it: " + judge.page("/jury/queue"));
    return found;
}

Words RemoteWorkers::verdicts() const {
    EXPECT_TRUE(eventually([&] { return query("SELECT id FROM judgings WHERE outcome IS NULL").empty(); }));
    // Each judging has exactly two events: one when it is requested, and one when it ends.
    EXPECT_THAT(query("SELECT DISTINCT count(*) FROM events WHERE kind = 'judgings' GROUP BY subject"),
                ElementsAre("2"));
    return query("SELECT outcome ->> 'verdict' FROM judgings ORDER BY id");
}

}  // namespace grader::testing

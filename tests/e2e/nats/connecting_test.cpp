#include "e2e/nats/worker_pool_fixture.hpp"
#include "jobs/nats/broker_address.hpp"

namespace grader::testing {

/// This fixture configures the NATS server as docs/commands/worker.md describes.
class SecuredWorkers : public RemoteWorkers {
protected:
    /// The resolver reads this host as loopback, while TLS treats it as a name. "localhost" would need
    /// /etc/hosts, which a bare system lacks.
    static constexpr const char* host = "127.1";

    SecuredWorkers() {
        const std::string guide =
            replace_all(read_file(GRADER_SOURCE_DIR "/docs/commands/worker.md"), "queue.example.org", host);
        EXPECT_THAT(
            start_program({"/bin/sh", "-ec", "openssl req" + between(guide, "openssl req", "```")}).wait(),
            ExitsWith(0));
        std::string settings = between(guide, "```nats\n", "```");
        for (const char* folder : {"/etc/nats/", "/var/lib/"}) settings = replace_all(settings, folder, "./");
        settings = replace_all(replace_all(settings, "FIRST-PASSWORD", "first-secret"), "SECOND-PASSWORD",
                               "second-secret");
        files.write("nats.conf", settings);
        files.write("coordinator.login", "coordinator:first-secret\n");
        files.write("worker.login", as_utf16("worker:second-secret\r\n"));
        start_broker({"-c", "nats.conf"});
    }

    std::string host_and_port() const { return std::string(host) + ":" + std::to_string(broker_port); }

    Words login(const std::string& role) const {
        return {"--queue",   "tls://" + host_and_port(), "--queue-ca",
                "queue.crt", "--queue-credentials",      role + ".login"};
    }

    std::string refusal(Words command, const Words& flags) const {
        command.insert(command.end(), flags.begin(), flags.end());
        const Finished finished = grader(command);
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_THAT(finished.out + finished.err, Not(HasSubstr("-secret")));
        return finished.err;
    }
};

TEST_F(SecuredWorkers, TheDocumentedPermissionsAreEnough) {
    begin(login("coordinator"));
    start_worker("north", login("worker"));
    EXPECT_EQ(as("ants").judged("sum", slow_sum), "accepted");
    files.write("class/ann.py", right_sum);
    Words command = {"grade", "sum", "class", "--output", "graded"};
    for (const std::string& flag : login("coordinator")) command.push_back(flag);
    EXPECT_THAT(grader(command), ExitsWith(0));
    EXPECT_THAT(broker->printed_so_far(), Not(HasSubstr("Violation")));
}

TEST_F(SecuredWorkers, AWorkersCredentialsDoNotMakeACoordinator) {
    EXPECT_THAT(refusal({"serve", "contest", "--listen", "127.0.0.1:0"}, login("worker")),
                AllOf(HasSubstr("Permissions Violation"), HasSubstr("use the coordinator's credentials")));
}

TEST_F(SecuredWorkers, WhatIsWrongWithALoginIsNamed) {
    const std::string address = host_and_port();
    EXPECT_THAT(
        refusal({"worker", "--queue", "tls://worker:wrong-secret@" + address}, {"--queue-ca", "queue.crt"}),
        HasSubstr("--queue-credentials"));
    EXPECT_THAT(refusal({"worker", "--queue", "tls://" + address}, {"--queue-credentials", "worker.login"}),
                HasSubstr("--queue-ca"));
    EXPECT_THAT(refusal({"worker", "--queue", queue_url()},
                        {"--queue-ca", "queue.crt", "--queue-credentials", "worker.login"}),
                HasSubstr("name the server as its certificate does"));
    EXPECT_THAT(refusal({"worker", "--queue", "http://worker:wrong-secret@" + address}, {}),
                HasSubstr("write it like nats://"));
    EXPECT_THAT(refusal({"worker", "--queue", address}, {"--queue-credentials", "nats.conf"}),
                HasSubstr("USER:PASSWORD"));
    EXPECT_THAT(refusal({"serve", "contest"}, {"--queue-ca", "queue.crt"}), HasSubstr("--queue: is missing"));
}

TEST_F(RemoteWorkers, APasswordIsNotSentInTheClearWhereTlsWasAskedFor) {
    start_broker();
    const Finished finished = grader({"worker", "--queue", "tls://127.0.0.1:" + std::to_string(broker_port)});
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.err, HasSubstr("give the server a certificate"));
}

TEST_F(RemoteWorkers, ABrokerThatIsMissingOrLacksJetStreamIsToldAtTheStart) {
    start_broker({});
    const Words command = {"serve", "contest", "--listen", "127.0.0.1:0", "--queue", queue_url()};
    EXPECT_THAT(grader(command).err, HasSubstr("start nats-server with -js"));
    stop_broker();
    const Finished finished = grader(command);
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.err, AllOf(HasSubstr("cannot use " + queue_url()), HasSubstr("nats-server -js")));
}

TEST_F(RemoteWorkers, AHostWithoutAnAddressIsNotTakenForAStoppedBroker) {
    // The resolver itself refuses a name with an empty label, so no name server is asked.
    const Finished finished = grader({"worker", "--queue", "nats://worker:secret@queue..invalid:4222"});
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.err, HasSubstr("check the host's name"));
}

TEST(BrokerAddresses, NeedALoginExceptOnThisMachine) {
    for (const char* url : {"nats://queue.invalid", "tls://192.0.2.1:4222", "nats://127.queue.invalid"})
        EXPECT_THAT(refusal_of([&] { jobs::nats::broker_address(url, "", ""); }), HasSubstr("has no login"))
            << url;
    for (const char* url :
         {"nats://127.0.0.1", "nats://localhost", "nats://[::1]", "nats://a:b@queue.invalid"})
        EXPECT_NO_THROW(jobs::nats::broker_address(url, "", "")) << url;
}

}  // namespace grader::testing

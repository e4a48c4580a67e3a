// These tests check that a program reaches no socket outside its run. Each test aims only at a listener of
// its own.
#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "sandbox_fixture.hpp"

namespace grader::testing {
namespace {

bool was_reached(const Fd& listener) {
    pollfd event{listener.get(), POLLIN, 0};
    return ::poll(&event, 1, 0) > 0;
}

}  // namespace

TEST_P(EverySandbox, CannotReachALoopbackListener) {
    for (const auto& [action, type] : {std::pair{"tcp", SOCK_STREAM}, {"udp", SOCK_DGRAM}}) {
        const Fd listener(::socket(AF_INET, type | SOCK_CLOEXEC, 0));
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address;
        ASSERT_EQ(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
        ASSERT_EQ(::getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);
        ::listen(listener.get(), 1);
        const std::string port = std::to_string(ntohs(address.sin_port));

        EXPECT_TRUE(is_refused({action, port}));
        EXPECT_FALSE(was_reached(listener));
        EXPECT_TRUE(works_unconfined({action, port}));
        EXPECT_TRUE(eventually([&] { return was_reached(listener); }));
    }
}

TEST_P(EverySandbox, CannotReachASocketFileThatItCanSee) {
    open_file("shown/file");
    host().expose(files.path("shown"));
    for (const auto& [action, type] :
         {std::pair{"datagram-pair", SOCK_DGRAM}, {"socket-file", SOCK_STREAM}}) {
        const std::string path = files.path("shown") / std::to_string(type);
        const Fd listener(::socket(AF_UNIX, type | SOCK_CLOEXEC, 0));
        sockaddr_un address{AF_UNIX, {}};
        path.copy(address.sun_path, sizeof address.sun_path - 1);
        ASSERT_EQ(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
        ::listen(listener.get(), 1);
        ::chmod(path.c_str(), 0666);

        EXPECT_TRUE(is_refused({action, path}));
        EXPECT_FALSE(was_reached(listener));
        EXPECT_TRUE(works_unconfined({action, path}));
    }
}

}  // namespace grader::testing

#include "server/http/fair_thread_pool.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(FairThreadPool, OneClientCannotFillItsMemory) {
    server::http::FairThreadPool without_threads(0, 100);
    const auto add = [&](const char* client) {
        return without_threads.add(client, 20 * MiB, [](const std::stop_token& /*stop*/) {});
    };
    EXPECT_TRUE(add("flooder") && add("flooder") && add("flooder"));
    EXPECT_FALSE(add("flooder"));
    EXPECT_TRUE(add("team"));
}

}  // namespace grader::testing

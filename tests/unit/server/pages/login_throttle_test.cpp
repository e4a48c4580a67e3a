#include "server/accounts/login_throttle.hpp"

#include "contest/actions/errors.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

class LoginThrottles : public ::testing::Test {
protected:
    server::LoginThrottle throttle;
    const server::LoginThrottle::Client client{"ants", "here"};
    const Digest right = Digest::of("right");
    const Timestamp now{std::chrono::hours(1)};
};

TEST_F(LoginThrottles, LockOneNameAtOneAddressForAWhile) {
    for (int guess = 0; guess < server::max_login_failures; ++guess) throttle.begin_check(client, now);
    EXPECT_THROW(throttle.begin_check(client, now), contest::TooOften);
    EXPECT_THROW(throttle.recalls(client, right, now), contest::TooOften);
    EXPECT_NO_THROW(throttle.begin_check({"ants", "there"}, now));
    EXPECT_NO_THROW(throttle.begin_check({"bees", "here"}, now));
    EXPECT_NO_THROW(throttle.begin_check(client, now + server::login_lockout));
}

TEST_F(LoginThrottles, GiveAGuesserNoNewTriesWhenTheOwnerLogsIn) {
    for (int guess = 1; guess < server::max_login_failures; ++guess) throttle.begin_check(client, now);
    throttle.begin_check(client, now);
    throttle.accept(client, right, now);
    throttle.begin_check(client, now);
    EXPECT_THROW(throttle.begin_check(client, now), contest::TooOften);
}

TEST_F(LoginThrottles, AnswerOnlyOneGuessWithoutACheck) {
    throttle.begin_check(client, now);
    throttle.accept(client, right, now);
    EXPECT_TRUE(throttle.recalls(client, right, now));
    EXPECT_FALSE(throttle.recalls({"ants", "there"}, right, now));
    EXPECT_FALSE(throttle.recalls(client, Digest::of("guess"), now));
    EXPECT_FALSE(throttle.recalls(client, right, now));
}

}  // namespace grader::testing

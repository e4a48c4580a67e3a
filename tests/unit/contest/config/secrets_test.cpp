#include "base/secrets.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Secrets, AHashIsSaltedAndMatchesOnlyItsPassword) {
    const std::string hash = hash_password("0123");
    EXPECT_THAT(hash, StartsWith("$argon2id$"));
    EXPECT_NE(hash, hash_password("0123"));
    EXPECT_TRUE(password_matches(hash, "0123"));
    EXPECT_FALSE(password_matches(hash, "123"));
    EXPECT_FALSE(password_matches(hash, std::string_view("0123\0", 5)));
    EXPECT_FALSE(password_matches("", ""));
}

TEST(Secrets, NewOnesDifferAndHaveTheirShape) {
    EXPECT_THAT(new_password(), ::testing::MatchesRegex("[a-hjkmnp-z2-9]{4}(-[a-hjkmnp-z2-9]{4}){2}"));
    EXPECT_THAT(new_token(), ::testing::MatchesRegex("[0-9a-f]{64}"));
    EXPECT_NE(new_password(), new_password());
    EXPECT_NE(new_token(), new_token());
}

TEST(Secrets, AreComparedWhole) {
    EXPECT_TRUE(secrets_are_equal("abc", "abc"));
    EXPECT_TRUE(secrets_are_equal("", ""));
    EXPECT_FALSE(secrets_are_equal("abc", "abd"));
    EXPECT_FALSE(secrets_are_equal("abc", "ab"));
}

}  // namespace grader::testing

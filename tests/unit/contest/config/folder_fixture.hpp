#pragma once

#include "base/text.hpp"
#include "contest/config/contest_folder.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

/// The folder starts with the minimum that a contest needs.
class ContestFolderTest : public ::testing::Test {
protected:
    ContestFolderTest() {
        files.write("contest.yaml", "duration: 5:00:00\n");
        files.write("problems.yaml", "- id: sum\n");
        files.write("problems/sum/problem.yaml", "");
    }

    contest::ContestFolder read() {
        warnings = {};
        return contest::read_contest_folder(files.path(), warnings);
    }

    contest::ContestFolder read_with(const std::string& name, const std::string& content) {
        files.write(name, content);
        return read();
    }

    std::string refusal_with(const std::string& name, const std::string& content) {
        return replace_all(refusal_of([&] { read_with(name, content); }), files.path().native() + "/", "");
    }

    std::string warned() const {
        return refusal_of([&] { throw InputError(warnings.all()); });
    }

    /// Returns each account as "username:password:role:team".
    static std::vector<std::string> logins(const contest::ContestFolder& contest) {
        std::vector<std::string> all;
        all.reserve(contest.accounts.size());
        for (const auto& [account, password, entry] : contest.accounts)
            all.push_back(join(std::vector{account.username, password, std::string(to_string(account.role)),
                                           account.team_id},
                               ":"));
        return all;
    }

    TestFolder files;
    Diagnostics warnings;
};

}  // namespace grader::testing

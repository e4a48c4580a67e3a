// This file plays a contest in which a little of everything happens.
#pragma once

#include "e2e/contest/fixture/api_user.hpp"

namespace grader::testing {

class Api : public ContestTest {
protected:
    ApiUser api(const std::string& username = "") const { return {port, username}; }

    /// Sends submissions 1 to 5, the last of them during the freeze. The contest must have begun.
    void play() const {
        Visitor ants = as("ants");
        Visitor bees = as("bees");
        Visitor admin = as("admin");
        ants.judged("sum", wrong_sum);
        ants.judged("sum", right_sum);
        bees.judged("sum", broken_c, "a.c");
        bees.judged("double", "n = int(input())\nprint(2 * n if n < 100 else 0)\n");
        ants.act("/clarifications", {{"text", "Which <sum>?"}, {"problem", "sum"}});
        admin.act("/jury/clarification/1", {{"text", "That one."}, {"to", "team"}});
        admin.clock("freeze");
        bees.judged("double", "print(2 * int(input()))\n");
    }

    void finalise() const {
        end_contest();
        as("admin").clock("thaw");
        as("admin").clock("finalise");
    }
};

}  // namespace grader::testing

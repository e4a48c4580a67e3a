#pragma once

#include <random>

#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

/// Besides the contest, it can make a package "p" with generated tests, and a class in "in" for "sum".
class FaultTest : public ContestTest {
protected:
    /// Whatever a grader leaves running becomes this process's child.
    FaultTest();

    /// Each `version` gives other tests. An input has about `padding` bytes.
    void plan_tests(int version, int count, int padding = 0) const;
    /// Each answer in p/data must be that of the input beside it. Returns how many there are.
    int check_generated_pairs() const;

    void hand_in(int student, bool is_right, int version = 0);
    /// What grades.csv must hold for the hand-ins as they are now.
    std::string right_grades() const;

    /// Mounts a file system in memory on `folder`, which only the graders that start from now on see. Returns
    /// the path by which the test reaches it, or nothing where the machine has no user namespaces.
    std::optional<fs::path> mount_disk(const std::string& folder, const std::string& options);
    /// Leaves `spare` bytes free.
    static void fill(const fs::path& disk, Bytes spare = 0);

    void sleep_up_to(Duration longest);
    /// After a kill, the helpers end by themselves.
    static void expect_no_process_left();
    /// Also that no temporary or half-written file is left.
    void expect_nothing_left() const;

    void TearDown() override;

    const Words generating = {"generate", "p"};
    const Words grading = {"grade", "sum", "in", "--output", "out"};
    std::mt19937 random{1};

private:
    std::map<std::string, bool> students_;
    pid_t disk_holder_ = 0;
};

inline constexpr const char* no_disk = "this machine has no user namespaces, in which to mount a small disk";

}  // namespace grader::testing

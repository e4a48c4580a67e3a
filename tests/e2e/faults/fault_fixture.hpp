#pragma once

#include <random>

#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

/// Besides the contest, this fixture can make a package "p" with generated tests, and a folder "in" with a
/// class's hand-ins for "sum".
class FaultTest : public ContestTest {
protected:
    /// Makes this process a subreaper, so that any process that a grader leaves running becomes its child.
    FaultTest();

    /// Writes the package "p" with a plan for `count` tests. Each `version` gives different tests, and each
    /// input has about `padding` bytes.
    void plan_tests(int version, int count, int padding = 0) const;
    /// Checks that each answer in p/data belongs to the input beside it, and returns the number of such
    /// pairs.
    int check_generated_pairs() const;

    void hand_in(int student, bool is_right, int version = 0);
    /// Returns what grades.csv must hold for the current hand-ins.
    std::string right_grades() const;

    /// Mounts a tmpfs on `folder`, which only the graders started after this call can see. Returns the path
    /// by which the test reaches the tmpfs, or nothing if the machine has no user namespaces.
    std::optional<fs::path> mount_disk(const std::string& folder, const std::string& options);
    /// Fills the disk until only `spare` bytes are free.
    static void fill(const fs::path& disk, Bytes spare = 0);

    void sleep_up_to(Duration longest);
    /// Checks that no child process remains. A killed grader's sandbox helpers must end by themselves.
    static void expect_no_process_left();
    /// Checks that no child process, temporary file or half-written file remains.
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

#include "fault_fixture.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <thread>

namespace grader::testing {

FaultTest::FaultTest() {
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void FaultTest::TearDown() {
    if (disk_holder_ == 0) return;
    ::kill(disk_holder_, SIGKILL);
    ::waitpid(disk_holder_, nullptr, 0);
}

void FaultTest::plan_tests(int version, int count, int padding) const {
    files.write("p/problem.yaml",
                "problem_format_version: 2025-09\nname: Sum\nuuid: 1\nlimits: {time_limit: 5}\n");
    files.write("p/generators/pair.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) { printf("%s %s%*s\n", words[1], words[2], atoi(words[3]), ""); }
)");
    files.write("p/submissions/accepted/sum.c", files.read("submissions/sum.c"));
    files.write(
        "p/generators/generators.yaml",
        fmt::format("solution: /submissions/accepted/sum.c\ndata:\n  secret:\n    data:\n      pair:\n"
                    "        generate: pair.c {}00 {{count}} {}\n        count: {}\n",
                    version + 1, padding, count));
}

int FaultTest::check_generated_pairs() const {
    int count = 0;
    for (fs::path path : entries_of(files.path("p/data/secret"))) {
        if (path.extension() != ".ans") continue;
        const std::string answer = read_file(path);
        if (!fs::exists(path.replace_extension(".in"))) continue;
        const Words terms = split_words(read_file(path));
        EXPECT_EQ(answer, fmt::format("{}\n", std::stoi(terms.at(0)) + std::stoi(terms.at(1)))) << path;
        ++count;
    }
    return count;
}

void FaultTest::hand_in(int student, bool is_right, int version) {
    const std::string id = fmt::format("s{}", student);
    students_[id] = is_right;
    files.write("in/" + id + ".c", c_sum(is_right ? "" : "return 0;") + fmt::format("// {}\n", version));
}

std::string FaultTest::right_grades() const {
    std::string table = "id,name,sum,total,late,note\r\n";
    for (const auto& [id, is_right] : students_)
        table += fmt::format("{0},{0},{1},{1},,\r\n", id, is_right ? 100 : 0);
    return table;
}

std::optional<fs::path> FaultTest::mount_disk(const std::string& folder, const std::string& options) {
    fs::create_directories(files.path(folder));
    const Running holder = start_program(
        {"/usr/bin/unshare", "-Urm", "sh", "-c",
         R"(mount -t tmpfs -o "$1" none "$2" && echo mounted && exec sleep 600)", "sh", options, folder});
    eventually([&] { return !holder.printed_so_far().empty(); });
    if (holder.printed_so_far() != "mounted\n") {
        holder.wait();
        return std::nullopt;
    }
    disk_holder_ = holder.pid();
    const std::string pid = std::to_string(holder.pid());
    // Root in the new user namespace has no other user id to change to, so grader runs as an ordinary user.
    program = {"/usr/bin/nsenter",
               "--target",
               pid,
               "--user",
               "--mount",
               "--wd",
               "--preserve-credentials",
               "unshare",
               "--map-user=1000",
               "--map-group=1000",
               built_program("grader")};
    return fs::path("/proc") / pid / "cwd" / folder;
}

void FaultTest::fill(const fs::path& disk, Bytes spare) {
    const Fd filler = open_or_throw(AT_FDCWD, disk / "filler", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    write_all(filler.get(), std::string(fs::space(disk).available - spare, 'x'));
}

void FaultTest::sleep_up_to(Duration longest) {
    std::this_thread::sleep_for(
        Duration(std::uniform_int_distribution<Duration::rep>(0, longest.count())(random)));
}

void FaultTest::expect_no_process_left() {
    EXPECT_TRUE(eventually([] {
        pid_t ended = 0;
        do ended = ::waitpid(-1, nullptr, WNOHANG | __WALL);
        while (ended > 0);
        return ended < 0;
    }));
}

void FaultTest::expect_nothing_left() const {
    expect_no_process_left();
    EXPECT_THAT(entries_of(files.path("tmp")), IsEmpty());
    for (const fs::path& path : fs::recursive_directory_iterator(files.path()))
        EXPECT_THAT(path.filename().string(),
                    Not(::testing::ContainsRegex("^(.partial|.staging|grader-tmp)")))
            << path;
}

}  // namespace grader::testing

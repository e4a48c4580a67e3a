#include "grader_fixture.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "base/blob.hpp"

namespace grader::testing {
namespace {

std::vector<char*> pointers_to(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

json::value Finished::json() const {
    return json::parse(out);
}

json::value Finished::submission(std::size_t index) const {
    const json::value submissions = json().at("problems").at(0).at("submissions");
    if (index >= submissions.as_array().size())
        throw std::runtime_error("no such submission in: " + out + err);
    return submissions.at(index);
}

bool Running::has_ended() const {
    siginfo_t ending{};
    ::waitid(P_PID, static_cast<id_t>(pid_), &ending, WEXITED | WNOHANG | WNOWAIT);
    return ending.si_pid != 0;
}

Finished Running::wait() const {
    int status = 0;
    ::waitpid(pid_, &status, 0);
    const auto content = [](const Fd& file) { return read_at(file.get(), 0, file_size(file.get())); };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), content(out_), content(err_)};
}

GraderTest::GraderTest() {
    const fs::path testdata = environment_variable("GRADER_TESTDATA").value_or(GRADER_SOURCE_DIR "/testdata");
    for (const char* folder : {"sum", "submissions"})
        fs::copy(testdata / folder, files.path(folder), fs::copy_options::recursive);
    for (const char* folder : {"home", "tmp"}) fs::create_directory(files.path(folder));
    // As root, the sandbox's own user must be able to reach its folder in $TMPDIR.
    fs::permissions(files.path(), fs::perms::others_exec, fs::perm_options::add);
    environment = {
        {"PATH", "/usr/local/bin:/usr/bin:/bin"},
        {"HOME", files.path("home")},
        {"TMPDIR", files.path("tmp")},
        {"GRADER_CACHE_DIR", environment_variable("GRADER_TEST_CACHE").value_or(GRADER_TEST_CACHE)}};
    for (const char* name : {"GRADER_STARTUP", "ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
        if (const std::optional<std::string> value = environment_variable(name)) environment[name] = *value;
    }
}

Running GraderTest::start(const Words& arguments, std::string_view input, int terminal) const {
    Words command = arguments;
    command.insert(command.begin(), program.begin(), program.end());
    return start_program(std::move(command), input, terminal);
}

Running GraderTest::start_program(Words command, std::string_view input, int terminal) const {
    Words variables;
    for (const auto& [name, value] : environment) variables.push_back(name + "=" + value);
    const Fd in = Blob(std::string(input)).open();
    Fd out = memory_file("out");
    Fd err = memory_file("err");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, terminal >= 0 ? terminal : out.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, terminal >= 0 ? terminal : err.get(), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, files.path().c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t pid = 0;
    const int error = posix_spawn(&pid, command[0].c_str(), &actions, &attributes,
                                  pointers_to(command).data(), pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
    return {pid, std::move(out), std::move(err)};
}

std::string GraderTest::verdict_of(const std::string& name, std::string_view source,
                                   const Words& flags) const {
    files.write(name, source);
    return verdict_of_path("sum", "./" + name, flags);
}

std::string GraderTest::verdict_of_path(const std::string& problem, const std::string& path,
                                        const Words& flags) const {
    Words arguments = {"judge", problem, path, "--json"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Finished finished = grader(arguments);
    const json::value submission = finished.submission();
    const std::string verdict = text_of(submission.at("verdict"));
    EXPECT_THAT(finished, ExitsWith(verdict == "AC" ? 0 : verdict == "JE" ? 3 : 1));
    const std::string message = text_of(submission.at("message"));
    return message.empty() ? verdict : verdict + " " + message;
}

bool GraderTest::use_conda_tool(const std::string& package) {
    const fs::path folder = fs::path(GRADER_SOURCE_DIR) / "build/tools" / package / "bin";
    environment["PATH"] += ":" + folder.string();
    return fs::exists(folder / package);
}

std::string text_of(const json::value& value) {
    return value.is_string() ? std::string(value.as_string()) : json::serialize(value);
}

Words each_test(const json::value& submission, const char* field) {
    Words values;
    for (const json::value& test : submission.at("tests").as_array())
        values.push_back(text_of(test.at(field)));
    return values;
}

std::string c_sum(const std::string& before, const std::string& after, const std::string& globals) {
    return "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include "
           "<time.h>\n#include <unistd.h>\n" +
           globals +
           "\nint main(void) {\nlong long a, b;\nif (scanf(\"%lld %lld\", &a, &b) != 2) return 9;\n" +
           before + "\nprintf(\"%lld\\n\", a + b);\nfflush(stdout);\n" + after + "\n}\n";
}

}  // namespace grader::testing

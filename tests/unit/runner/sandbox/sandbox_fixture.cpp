#include "sandbox_fixture.hpp"

#include "base/bundle.hpp"
#include "base/process.hpp"

namespace grader::testing {

INSTANTIATE_TEST_SUITE_P(
    , EverySandbox,
    ::testing::Values(SandboxKind{"namespaces_cgroups", runner::Isolation::namespaces, true},
                      SandboxKind{"namespaces_watch", runner::Isolation::namespaces, false},
                      SandboxKind{"landlock_cgroups", runner::Isolation::landlock, true},
                      SandboxKind{"landlock_watch", runner::Isolation::landlock, false},
                      SandboxKind{"oldest_landlock_watch", runner::Isolation::landlock, false, 1}),
    [](const auto& instance) { return instance.param.name; });

void EverySandbox::SetUp() {
    const SandboxKind& kind = GetParam();
    const std::optional<runner::Limiting> limiting =
        kind.uses_cgroups ? std::nullopt : std::optional(runner::Limiting::watch);
    try {
        host_.emplace(runner::HostOptions{kind.isolation, limiting, kind.newest_landlock_abi});
    } catch (const std::runtime_error& error) {
        if (!is_refused_by_kernel(error.what())) throw;
        GTEST_SKIP() << error.what();
    }
    if (kind.uses_cgroups && host_->limiting() == runner::Limiting::watch) {
        for (const runner::MissingFeature& missing : host_->missing_features())
            ASSERT_THAT(missing.reason, Not(HasSubstr("trial run")));
        GTEST_SKIP() << "this user gets no cgroups: " << host_->missing_features().front().reason;
    }
    RecordProperty("limiting", to_string(host_->limiting()));
    sandbox_.emplace(*host_);
    fs::permissions(files.path(), fs::perms::all);
}

runner::RunRequest EverySandbox::probe(std::vector<std::string> arguments) {
    static const Blob program(pack({{"probe", true, read_file(built_program("sandbox-probe"))}}));
    runner::RunRequest request{.command = {}, .program = program};
    request.command.arguments = std::move(arguments);
    request.command.arguments.insert(request.command.arguments.begin(), "./probe");
    return request;
}

bool EverySandbox::works_unconfined(std::vector<std::string> arguments) {
    const TestFolder folder;
    arguments.insert(arguments.begin(),
                     {"-c", R"(cd "$0" && exec "$@")", folder.path(), built_program("sandbox-probe")});
    return output_of("/bin/sh", arguments).has_value();
}

std::string EverySandbox::open_file(const std::string& name, std::string_view content) const {
    const fs::path path = files.write(name, content, 0666);
    fs::permissions(path.parent_path(), fs::perms::all);
    return path;
}

}  // namespace grader::testing

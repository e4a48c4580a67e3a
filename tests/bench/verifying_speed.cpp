// This file times `grader verify` on whole packages, first with an empty cache and then again, against
// problemtools and BAPCtools.
#include <fmt/core.h>

#include <span>

#include "base/files.hpp"
#include "bench.hpp"

namespace bench {
namespace {

/// Makes fresh copies of the packages for one turn, since some tools write into a package.
std::vector<std::string> copy_packages(const std::vector<std::string>& packages, const fs::path& folder) {
    fs::remove_all(folder);
    fs::create_directories(folder);
    std::vector<std::string> copies;
    for (const std::string& package : packages) {
        copies.push_back(folder / grader::base_name(package));
        fs::copy(package, copies.back(), fs::copy_options::recursive);
    }
    return copies;
}

/// Runs a checking tool. Status 1 is accepted: it means that a package has a fault, and such a run takes no
/// less time.
void check_packages(const std::vector<std::string>& command) {
    if (status_of(command) > 1) throw std::runtime_error(command.front() + " could not check the packages");
}

}  // namespace

std::vector<Row> verifying_speed(const fs::path& folder, const std::vector<std::string>& packages) {
    // Other tools are compared only on given packages, because they cannot read this project's problems until
    // the data is generated.
    const bool has_peers = !packages.empty();
    if (!has_peers) fmt::print("no --package is given, so floodit is verified, and no peer is compared\n");
    std::vector<std::string> copies;
    int turn = 0;
    const auto start_afresh = [&] {
        fs::remove_all(folder / "cache");
        // Each turn uses a new path, because BAPCtools finds its own cache by the package's path.
        copies = copy_packages(
            has_peers ? packages : std::vector<std::string>{GRADER_SOURCE_DIR "/problems/floodit"},
            folder / std::to_string(++turn));
    };
    const auto on_all = [&](std::vector<std::string> command) {
        command.insert(command.end(), copies.begin(), copies.end());
        check_packages(command);
    };
    const auto with_grader = [&] { on_all({built_program("grader"), "verify", "-j", "2"}); };
    const auto with_problemtools = [&] { on_all({"verifyproblem", "-p", "submissions", "-j", "2"}); };
    const auto bt_on_each = [&](const std::vector<std::string>& words) {
        for (const std::string& copy : copies) {
            std::vector<std::string> command = {"env", "TMPDIR=" + folder.string(), "bt"};
            command.insert(command.end(), words.begin(), words.end());
            command.insert(command.end(), {"--no-bar", "--problem", copy});
            check_packages(command);
        }
    };
    const auto with_bapctools = [&] { bt_on_each({"run", "-j", "2", "--no-generate"}); };
    // The packages are upgraded first. BAPCtools refuses the legacy format at once, which would look like
    // speed.
    const auto upgrade_afresh = [&] {
        start_afresh();
        bt_on_each({"upgrade"});
    };
    std::vector<Candidate> candidates = {{"cold", with_grader, 1, start_afresh}, {"again", with_grader}};
    if (has_peers && is_on_path("verifyproblem"))
        candidates.push_back({"verifyproblem", with_problemtools, 1, start_afresh});
    if (has_peers && is_on_path("bt")) candidates.push_back({"bt", with_bapctools, 1, upgrade_afresh});
    const std::vector<Median> medians = race(3, candidates);

    std::vector<Row> rows = {share("verify again / cold", medians[1], medians[0], 1)};
    for (const Median& peer : std::span(medians).subspan(2)) {
        rows.push_back(ratio(peer.name + " / cold verify", peer, medians[0],
                             peer.name == "bt" ? Row::Goal::none : Row::Goal::at_least, 2));
    }
    return rows;
}

}  // namespace bench

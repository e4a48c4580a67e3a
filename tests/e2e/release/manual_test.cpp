// This file checks the manual. It runs the `sh` blocks of the README and the guides with an installed grader,
// looks for the lines of their `text` blocks in the output, and follows every link.
#include <algorithm>
#include <set>

#include "installed_fixture.hpp"

namespace grader::testing {
namespace {

const fs::path checkout = GRADER_SOURCE_DIR;

struct FencedBlock {
    std::string language;
    Words lines{};
};

std::vector<FencedBlock> fenced_blocks(const std::string& page) {
    std::vector<FencedBlock> blocks;
    bool is_inside = false;
    for (const std::string& line : split(page, '\n')) {
        if (line.starts_with("```")) {
            is_inside = !is_inside;
            if (is_inside) blocks.push_back({line.substr(3)});
        } else if (is_inside) {
            blocks.back().lines.push_back(line);
        }
    }
    return blocks;
}

/// Removes what depends on the machine: numbers, the width of columns and, from a single line, the kind of
/// sandbox.
std::string steady_part(std::string text) {
    std::erase_if(text, [](char c) { return is_digit(c) || c == '.' || c == ' '; });
    return text.substr(0, text.find('\n') == std::string::npos ? text.find("(sandbox") : std::string::npos);
}

/// Returns the anchors that GitHub makes for the page's headings.
std::set<std::string> anchors_of(const std::string& page) {
    std::set<std::string> anchors;
    for (const std::string& line : split(page, '\n')) {
        if (!line.starts_with('#')) continue;
        std::string anchor =
            replace_all(ascii_lower(trim(line.substr(line.find_first_not_of('#')))), " ", "-");
        std::erase_if(anchor, [](char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
        anchors.insert(anchor);
    }
    return anchors;
}

}  // namespace

class Manual : public InstalledTest, public ::testing::WithParamInterface<const char*> {
protected:
    /// Runs one line of an `sh` block, and returns what it printed. The command must exit with 0, unless its
    /// comment says "exits with 1". A server is given a free port, and is stopped once it listens.
    std::string follow(std::string command) {
        SCOPED_TRACE(command);
        const int status = contains(command, "exits with 1") ? 1 : 0;
        command = command.substr(0, command.find(" #"));
        if (command.starts_with("export ")) exports_ += command + "; ";
        // OurProblems verifies this problem in full.
        if (contains(command, "verify demo/problems/")) command += " --tests sample";
        const bool serves = contains(command, " serve ");
        if (serves) command = "exec " + command.substr(0, command.find("--listen")) + " --listen 127.0.0.1:0";
        const Running running = start_program({"/bin/bash", "-ec", "cd work; " + exports_ + command});
        while (serves && !running.has_ended() && !eventually([&] {
                   return contains(running.printed_so_far(), "http://") || running.has_ended();
               })) {
        }
        if (serves) ::kill(running.pid(), SIGINT);
        const Finished finished = running.wait();
        EXPECT_THAT(finished, ExitsWith(status));
        return finished.err + finished.out;
    }

private:
    std::string exports_;
};

INSTANTIATE_TEST_SUITE_P(, Manual,
                         ::testing::Values("README", "docs/setter", "docs/packages", "docs/instructor",
                                           "docs/exercises", "docs/host", "docs/site", "docs/student",
                                           "docs/formats/olympiads"),
                         [](const auto& page) { return fs::path(page.param).filename().string(); });

TEST_P(Manual, ShowsCommandsThatWorkAndWhatTheyPrint) {
    fs::create_directory(files.path("work"));
    if (std::string_view(GetParam()) == "README") {
        // The README starts from the archive.
        fs::remove_all(files.path("usr"));
        ASSERT_THAT(start_program({make_archive, build_folder, files.path("work")}).wait(), ExitsWith(0));
    }
    std::string printed;
    for (const FencedBlock& block : fenced_blocks(read_file(checkout / (GetParam() + std::string(".md"))))) {
        for (const std::string& line : block.lines) {
            if (block.language == "sh") printed += follow(line);
            if (block.language == "text") {
                EXPECT_THAT(steady_part(printed), HasSubstr(steady_part(line))) << printed;
            }
        }
    }
    EXPECT_NE(printed, "");
}

TEST(ManualExamples, QuoteWholeFilesOfTheExamplePackages) {
    const fs::path packages = checkout / "testdata/packages";
    Words contents;
    for (const std::string& name : files_beneath(packages)) contents.push_back(read_file(packages / name));
    int quoted_files = 0;
    for (const FencedBlock& block : fenced_blocks(read_file(checkout / "docs/packages.md"))) {
        // These blocks hold a folder's layout, commands or output.
        if (block.language.empty() || block.language == "sh" || block.language == "text") continue;
        EXPECT_THAT(contents, Contains(join(block.lines, "\n") + "\n"));
        ++quoted_files;
    }
    EXPECT_GT(quoted_files, 0);
}

TEST(ManualLinks, AllLeadSomewhere) {
    Words pages = {"../README.md"};
    std::ranges::copy_if(files_beneath(checkout / "docs"), std::back_inserter(pages),
                         [](const std::string& name) { return name.ends_with(".md"); });
    for (const std::string& name : pages) {
        const fs::path page = checkout / "docs" / name;
        const std::string text = read_file(page);
        for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string link = between(text.substr(at), "(", ")");
            const bool is_code = std::ranges::count(text.substr(0, at), '`') % 2 == 1;
            if (is_code || link.starts_with("https:")) continue;
            const Words parts = split(link, '#');
            const fs::path target = parts[0].empty() ? page : page.parent_path() / parts[0];
            ASSERT_TRUE(fs::exists(target)) << name << ": " << link;
            // An installed manual has nothing else of the checkout.
            EXPECT_TRUE(target.extension() == ".md" || is_within(normal_path(target), checkout / "docs"))
                << name << ": " << link;
            if (parts.size() > 1) {
                EXPECT_THAT(anchors_of(read_file(target)), Contains(parts[1])) << name << ": " << link;
            }
        }
    }
}

}  // namespace grader::testing

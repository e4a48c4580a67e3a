#include <fmt/core.h>

#include <algorithm>

#include "installed_fixture.hpp"

namespace grader::testing {

class Installed : public InstalledTest {
protected:
    /// These three functions return the sorted completions that a shell offers after the typed text.
    Words bash_offers(const std::string& typed) const {
        return sorted(shell(fmt::format(R"(source usr/share/bash-completion/completions/grader
            IFS=' ' read -ra COMP_WORDS <<<'{0}'; [[ '{0}' != *' ' ]] || COMP_WORDS+=('')
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _grader; echo "${{COMPREPLY[@]}}")",
                                        typed)));
    }

    Words fish_offers(const std::string& typed) const {
        return sorted(shell(fmt::format(
            R"(fish --no-config -c 'source usr/share/fish/vendor_completions.d/grader.fish; complete -C "{}"' | cut -f1)",
            typed)));
    }

    /// zsh completes only on a terminal, so this function starts a zsh on one. That zsh writes the
    /// completions to a file, and then exits.
    Words zsh_offers(const std::string& typed) const {
        files.write("setup.zsh",
                    R"(fpath=($PWD/usr/share/zsh/*(/) $fpath); autoload -U compinit; compinit -u -D
compadd() {
    local -a hits
    [[ ${@[1,(i)(-|--)]} == *-(O|A|D)\ * ]] || { builtin compadd -O hits "$@"; print -l -- $hits >>offers; }
    builtin compadd "$@"
}
comppostfuncs=(exit); : >offers; print is-$((6 * 7))
)");
        return sorted(shell(fmt::format(R"(timeout 60 zsh -fc 'zmodload zsh/zpty; zpty inner zsh -fi
            zpty -w inner source setup.zsh; zpty -r inner line "*is-42*"; zpty -wn inner $1
            zpty -r inner >/dev/null' zsh $'{}\t'; sort -u offers)",
                                        typed)));
    }

    static Words sorted(const Finished& finished) {
        EXPECT_THAT(finished, ExitsWith(0));
        Words words = split_words(finished.out);
        std::ranges::sort(words);
        return words;
    }
};

TEST_F(Installed, HasExamplesThatStandAlone) {
    for (const fs::path& path : fs::recursive_directory_iterator(files.path("usr")))
        EXPECT_FALSE(fs::is_symlink(path)) << path;
    EXPECT_THAT(shell("cp -R usr/share/grader/problems/oddstone . && cd / && grader verify "
                      "\"$OLDPWD/oddstone\" --tests sample"),
                ExitsWith(0));
    EXPECT_FALSE(fs::exists(files.path("usr/share/grader/problems/curling/data/secret")));
    EXPECT_TRUE(fs::exists(files.path("usr/share/doc/grader/docs/setter.md")));
}

TEST_F(Installed, ExportsItselfForGradescope) {
    ASSERT_THAT(grader({"export", "sum", "--format", "gradescope", "--output", "a.zip"}), ExitsWith(0));
    EXPECT_THAT(files.read("a.zip"), HasSubstr("program/grader-sandbox"));
}

TEST_F(Installed, UsesTheSystemsSharedLibraries) {
    const std::string needed = shell("readelf --dynamic usr/bin/grader").out;
    for (const char* library : {"libssl.so", "libcrypto.so", "libsqlite3.so", "libicuuc.so", "libsodium.so",
                                "libyaml-cpp.so", "libpugixml.so", "libcsv.so", "libboost_json.so"})
        EXPECT_THAT(needed, HasSubstr(library));
}

TEST_F(Installed, HasAManPageWithEveryCommandAndFlag) {
    const Finished page = shell("groff -man -Tascii -ww -P-cbou -rLL=200n usr/share/man/man1/grader.1");
    ASSERT_THAT(page, ExitsWith(0));
    EXPECT_EQ(page.err, "");
    for (const std::string& command : bash_offers("grader ")) {
        EXPECT_THAT(page.out, HasSubstr("grader " + command));
        for (const std::string& word : split_words(grader({command, "--help"}).out)) {
            if (word.starts_with("--")) {
                EXPECT_THAT(page.out, HasSubstr(word.substr(0, word.find_first_of(",.;:"))));
            }
        }
    }
}

TEST_F(Installed, CompletesInBashFishAndZsh) {
    for (const auto& [typed, offers] :
         std::map<std::string, Words>{{"grader co", {"compare", "contest"}},
                                      {"grader contest b", {"backup"}},
                                      {"grader cache p", {"path"}},
                                      {"grader verify sum --ju", {"--junit"}},
                                      {"grader judge --sandbox n", {"namespaces", "none"}}}) {
        EXPECT_EQ(bash_offers(typed), offers) << typed;
        EXPECT_THAT(fish_offers(typed), ::testing::IsSupersetOf(offers)) << typed;
        EXPECT_EQ(zsh_offers(typed), offers) << typed;
    }
}

TEST_F(Installed, HasUnitsThatSystemdUnderstands) {
    // systemd looks for the program in the system's folders, and only warns of a setting that it ignores.
    const Finished checked =
        shell(R"(cd usr/lib/systemd; sed -i "s|^ExecStart=grader|ExecStart=$OLDPWD/usr/bin/grader|" */*
        for folder in system user; do systemd-analyze verify --man=no --recursive-errors=no $folder/*; done)");
    EXPECT_THAT(checked, ExitsWith(0));
    EXPECT_THAT(checked.err, Not(HasSubstr("grader-")));
}

using Packaged = GraderTest;

TEST_F(Packaged, AsADebThatNamesWhatItNeeds) {
    if (!fs::exists("/etc/debian_version"))
        GTEST_SKIP() << "only Debian's tools can tell a .deb's dependencies";
    ASSERT_THAT(start_program({CPACK_PROGRAM, "--config", build_folder / "CPackConfig.cmake", "-D",
                               "CPACK_DEBIAN_COMPRESSION_TYPE=none", "-B", files.path("made")})
                    .wait(),
                ExitsWith(0));
    const std::string needs = shell("dpkg-deb --field made/*.deb Depends").out;
    for (const char* package : {"libc6 (>=", "libarchive13", "libcurl4", "libnats3", "g++", "python3",
                                "libssl3", "libsqlite3-0", "libicu", "libsodium"})
        EXPECT_THAT(needs, HasSubstr(package));
    EXPECT_THAT(shell("dpkg-deb --contents made/*.deb").out,
                AllOf(HasSubstr("./usr/share/man/man1/grader.1"),
                      HasSubstr("./usr/share/zsh/vendor-completions/_grader"),
                      HasSubstr("./usr/lib/systemd/system/grader-site.service"),
                      HasSubstr("./usr/share/grader/grader-sandbox.apparmor")));
    EXPECT_THAT(
        shell("dpkg-deb --extract made/*.deb root && root/usr/bin/grader judge sum submissions/sum.c"),
        ExitsWith(0));
}

}  // namespace grader::testing

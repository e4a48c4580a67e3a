#include "judge/exercise/native_steps.hpp"

#include <fmt/core.h>

#include <set>

#include "runner/language/file_tree.hpp"

namespace grader::judge {
namespace {

bool is_for_linker(const std::string& flag) {
    return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

}  // namespace

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

Words NativeSteps::compiler_for(const std::string& source, const Files& files) const {
    const bool is_c_part = recipe_.is_c_part(source);
    Words words = Words{builder_.toolchain.tool} + (is_c_part ? Words{"-xc", "-O2"} : recipe_.flags);
    for (const std::string& flag : exercise_.flags) {
        if (!is_for_linker(flag) && !(is_c_part && contains(flag, "++"))) words.push_back(flag);
    }
    std::set<std::string> folders = {""};
    for (const File& file : files) {
        for (std::string& folder : runner::folders_above(file.name)) folders.insert(std::move(folder));
    }
    for (const std::string& folder : folders)
        words = words + Words{"-iquote./" + folder, "-idirafter./" + folder};
    return words + Words{"-idirafter/usr/include/catch2", "-w", "$packages"};
}

std::string NativeSteps::line_of(const Words& words) {
    return replace_all(shell_command(words), "'$packages'", "$packages") + "\n";
}

std::string NativeSteps::script_start() const {
    std::string script = "set -e\npackages= libraries=\n";
    for (const std::string& name : exercise_.requirements) {
        script += fmt::format(
            "if pkg-config --exists {0} 2>/dev/null; then packages+=\" $(pkg-config --cflags {0})\"; "
            "libraries+=\" $(pkg-config --libs {0})\"\n"
            "elif [[ $({1} -print-file-name=lib{0}.so) == /* ]]; then libraries+=\" -l\"{0}; fi\n",
            shell_command(Words{name}), shell_command(Words{builder_.toolchain.tool}));
    }
    return script;
}

Words NativeSteps::sanitizer_flags() const {
    return builder_.sanitizes ? recipe_.sanitizer.flags : Words();
}

Words NativeSteps::flags_for_tests() const {
    return exercise_.framework == "unity" ? Words{"-O0", "-DUnity=grader_unity"} : Words{"-O0"};
}

Files NativeSteps::run_with_shortcut(const std::function<runner::Action(bool is_quick)>& action) const {
    if (builder_.executor.startup() != runner::Startup::cold) {
        const runner::ActionResult quick = builder_.executor.run(action(true), builder_.stop);
        if (quick.result.exited_with(0)) return unpack(quick.files.view());
    }
    return builder_.run_action(action(false),
                               "the " + recipe_.name + " source does not compile with the tests");
}

}  // namespace grader::judge

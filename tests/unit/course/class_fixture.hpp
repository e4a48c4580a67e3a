#pragma once

#include "base/text.hpp"
#include "course/selection/file_selection.hpp"
#include "support/workbench.hpp"

namespace grader::testing {

inline const FileKinds& default_kinds() {
    static const std::vector<Recipe> recipes = load_recipes(std::nullopt);
    static const FileKinds kinds(recipes, "");
    return kinds;
}

/// "id name: files" for each hand-in.
inline Words outline_of(const HandIns& found) {
    Words lines;
    for (const HandIn& hand_in : found.all) {
        Words names;
        for (const HandedFile& file : unpack_hand_in(hand_in, default_kinds()))
            names.push_back(file.name + (file.upload->is_late == true ? " late" : "") +
                            (file.fault.empty() ? "" : " " + file.fault));
        std::ranges::sort(names);
        const Claim& claim = hand_in.claim;
        lines.push_back(claim.id + (claim.name == claim.id ? "" : " " + claim.name) + ": " +
                        join(names, ", "));
    }
    return lines;
}

/// Lays out hand-ins in the folder "in".
class ClassTest : public ::testing::Test {
protected:
    using Contents = std::vector<std::pair<std::string, std::string>>;

    void put(const Contents& contents) const {
        for (const auto& [name, content] : contents) files.write("in/" + name, content);
    }

    std::string zipped(const std::vector<ZipEntry>& entries) const {
        return read_file(files.zip("made.zip", entries));
    }

    HandIns find(const std::string& path = "in", const HandInOptions& options = {}) {
        return find_hand_ins(files.path(path), default_kinds(), options, warnings);
    }

    Workbench files;
    Diagnostics warnings;
};

}  // namespace grader::testing

#pragma once

#include "base/text.hpp"
#include "course/selection/file_selection.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

inline const course::FileKinds& default_kinds() {
    static const std::vector<runner::Recipe> recipes = runner::load_recipes(std::nullopt);
    static const course::FileKinds kinds(recipes, "");
    return kinds;
}

/// Returns a line "id name: files" for each hand-in.
inline Words outline_of(const course::HandIns& found) {
    Words lines;
    for (const course::HandIn& hand_in : found.all) {
        Words names;
        for (const course::HandedFile& file : course::unpack_hand_in(hand_in, default_kinds()))
            names.push_back(file.name + (file.upload->is_late == true ? " late" : "") +
                            (file.fault.empty() ? "" : " " + file.fault));
        std::ranges::sort(names);
        const course::Claim& claim = hand_in.claim;
        lines.push_back(claim.id + (claim.name == claim.id ? "" : " " + claim.name) + ": " +
                        join(names, ", "));
    }
    return lines;
}

/// This fixture lays out hand-ins in the folder "in".
class ClassTest : public ::testing::Test {
protected:
    using Contents = std::vector<std::pair<std::string, std::string>>;

    void put(const Contents& contents) const {
        for (const auto& [name, content] : contents) files.write("in/" + name, content);
    }

    std::string zipped(const std::vector<ZipEntry>& entries) const {
        return read_file(files.zip("made.zip", entries));
    }

    course::HandIns find(const std::string& path = "in", const course::HandInOptions& options = {}) {
        return course::find_hand_ins(files.path(path), default_kinds(), options, warnings);
    }

    TestFolder files;
    Diagnostics warnings;
};

}  // namespace grader::testing

// Each target gives any bytes to some parsers. It returns if they read them or refused them in the proper
// way, and throws if one of them broke a promise.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace grader::fuzz {

void package(std::string_view input);
void settings(std::string_view input);
void site_folder(std::string_view input);
void notebook(std::string_view input);
void exercise(std::string_view input);
void csv(std::string_view input);
void hand_ins(std::string_view input);
void comparer(std::string_view input);
void multipart(std::string_view input);
void helper_protocol(std::string_view input);
void text(std::string_view input);

using Target = void (*)(std::string_view);

/// Each has a folder of inputs in testdata/fuzz.
inline const std::map<std::string, Target> targets = {
    {"package", package},          {"settings", settings}, {"csv", csv},
    {"hand_ins", hand_ins},        {"comparer", comparer}, {"multipart", multipart},
    {"protocol", helper_protocol}, {"text", text},         {"site", site_folder},
    {"notebook", notebook},        {"exercise", exercise}};

inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

template <class Refusal, class Work>
void refusable(Work work) {
    try {
        work();
    } catch (const Refusal&) {
        // ignored: this is the proper way.
    }
}

/// In an input, a line "-- NAME --" starts a file.
Files files_in(std::string_view input);
/// Writes those that can be written into an emptied folder, which it returns.
fs::path lay_out(const Files& files);

}  // namespace grader::fuzz

#include "problem/formats/icpc/settings_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace grader::problem {
namespace {

const Words argument_keys = {"args",
                             "input_validator_args",
                             "output_validator_args",
                             "input_validator_flags",
                             "output_validator_flags",
                             "description"};
const Words modern_keys = {"max_score", "score_aggregation", "require_pass", "scoring"};
const Words legacy_keys = {"accept_score", "reject_score", "grader_flags", "grading", "on_reject", "range"};
const Words static_keys = {"static_validation_score", "static_validator_args"};
/// These keys change only what is shown, or what other tools do.
const Words unused_keys = {"input_visualizer_args", "output_visualizer_args", "answer_validator_args",
                           "full_feedback", "hint"};

bool has_effect(const Words& family, SettingsOf owner) {
    if (&family == &modern_keys) return owner == SettingsOf::modern_group;
    if (&family == &legacy_keys) return owner == SettingsOf::legacy_group;
    return owner != SettingsOf::test && owner != SettingsOf::plain_folder;
}

/// Returns the two parts of the message for a key without effect: where the key is, and what to do about it.
std::pair<const char*, const char*> explanation_for(SettingsOf owner) {
    constexpr const char* use_groups =
        "give points to groups, each in data/secret/GROUP/ with a test_group.yaml";
    switch (owner) {
        case SettingsOf::test: return {"in a test's own settings", use_groups};
        case SettingsOf::plain_folder: return {"outside data/secret", use_groups};
        case SettingsOf::pass_fail_group:
            return {"in a pass-fail problem", "add \"type: scoring\" to problem.yaml, or remove it"};
        case SettingsOf::unscored_group: return {"outside data/secret", "move it there, or remove it"};
        case SettingsOf::modern_group:
            return {"beside the scoring of 2025-09", "use max_score, score_aggregation and require_pass"};
        default: return {"beside the legacy format's scoring", "use accept_score and grader_flags"};
    }
}

/// Returns true if obeying the key or ignoring it gives every submission the same verdict and score.
bool is_idle(const std::string& key, const Yaml& value, SettingsOf owner) {
    if (!value || key == "on_reject" || key == "range") return true;
    if (key == "grading") return value.text() == "default";
    const bool has_no_points = owner == SettingsOf::pass_fail_group || owner == SettingsOf::unscored_group;
    if (key == "grader_flags") {
        const Words flags = value.words();
        const Words lenient = {"always_accept", "accept_if_any_accepted", "ignore_sample"};
        return owner == SettingsOf::pass_fail_group &&
               std::ranges::find_first_of(flags, lenient) == flags.end();
    }
    return has_no_points && value.is_text() && (value.text() == "0" || value.text() == "pass-fail");
}

}  // namespace

void check_settings_keys(const Yaml& settings, SettingsOf owner, Diagnostics& diagnostics) {
    Words known;
    for (const Words* family : {&argument_keys, &modern_keys, &legacy_keys, &static_keys, &unused_keys})
        known.insert(known.end(), family->begin(), family->end());
    settings.check_keys(known, diagnostics);
    for (const std::string name : {"input_validator", "output_validator"})
        refuse_both(settings[name + "_args"], settings[name + "_flags"], diagnostics);
    const Yaml draft = settings["scoring"];
    draft.check_keys({"score", "aggregation", "require_pass"}, diagnostics);
    refuse_both(settings["max_score"], draft["score"], diagnostics);
    refuse_both(settings["score_aggregation"], draft["aggregation"], diagnostics);
    refuse_both(settings["require_pass"], draft["require_pass"], diagnostics);

    const auto [place, hint] = explanation_for(owner);
    for (const Words* family : {&modern_keys, &legacy_keys, &static_keys}) {
        for (const std::string& key : *family) {
            if (!settings.has(key) || has_effect(*family, owner)) continue;
            diagnostics.add(settings[key].diagnostic(
                is_idle(key, settings[key], owner) ? Severity::warning : Severity::error,
                fmt::format("{} has no effect {}", key, place), hint));
        }
    }
    for (const std::string& key : unused_keys) {
        if (settings.has(key))
            diagnostics.add(settings[key].diagnostic(Severity::warning, key + " is not used"));
    }
}

void refuse_both(const Yaml& one, const Yaml& other, Diagnostics& diagnostics) {
    if (!one || !other || one.dump() == other.dump()) return;
    diagnostics.add(other.diagnostic(
        Severity::error, fmt::format("contradicts line {}, which sets the same thing", one.line()),
        "keep one of them"));
}

bool speaks_of_judging(std::string_view key) {
    const std::string lower = ascii_lower(key);
    return std::ranges::any_of(std::array{"limit",   "time",      "memory",     "stack", "check",  "compar",
                                          "valid",   "interact",  "grader",     "judge", "score",  "points",
                                          "subtask", "toleran",   "precision",  "input", "output", "weight",
                                          "epsilon", "sensitive", "whitespace", "spj",   "cpu"},
                               [&](const char* word) { return contains(lower, word); });
}

}  // namespace grader::problem

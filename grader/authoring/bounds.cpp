#include "authoring/bounds.hpp"

#include <set>

#include "base/text.hpp"

namespace grader::authoring {
namespace {

/// Returns the lower or upper value from a "constant-bounds" line, or "" if testlib printed "?" because the
/// bound varies.
std::string known_bound(const std::vector<std::string>& both, bool is_upper) {
    if (both.size() != 2) return "";
    const std::string& value = both[is_upper ? 1 : 0];
    return value == "?" ? "" : value;
}

}  // namespace

void BoundTally::add(std::string_view overview, const std::string& arguments, bool is_sample) {
    std::map<std::string, std::string_view> hits;
    std::map<std::string, std::vector<std::string>> values;
    for (const std::string_view line : split_lines(overview)) {
        const std::size_t open = line.find('"');
        const std::size_t close = line.rfind("\":");
        if (close == std::string_view::npos || open >= close) continue;
        const std::string name(line.substr(open + 1, close - open - 1));
        if (open == 0) hits[name] = line.substr(close + 2);
        if (line.starts_with("constant-bounds ")) values[name] = split_words(line.substr(close + 2));
    }
    for (const auto& [name, said] : hits) {
        for (const bool is_upper : {false, true}) {
            const std::string value = known_bound(values[name], is_upper);
            Use& use = uses_.try_emplace({arguments, name, is_upper}, Use{false, value}).first->second;
            use.is_only_for_samples = use.is_only_for_samples && is_sample;
            if (use.value != value) use.value.clear();
            if (contains(said, is_upper ? "max-value-hit" : "min-value-hit")) use.is_reached = true;
        }
    }
}

std::vector<judge::UnreachedBound> BoundTally::unreached() const {
    // A bound that several groups share needs to be reached in only one of them, and is reported only once.
    std::set<std::tuple<std::string, bool, std::string>> settled;
    for (const auto& [key, use] : uses_) {
        if (use.is_reached) settled.emplace(std::get<1>(key), std::get<2>(key), use.value);
    }
    std::vector<judge::UnreachedBound> bounds;
    for (const auto& [key, use] : uses_) {
        const auto& [arguments, name, is_upper] = key;
        if (!use.is_only_for_samples && settled.emplace(name, is_upper, use.value).second)
            bounds.push_back({name, is_upper, use.value, arguments});
    }
    return bounds;
}

}  // namespace grader::authoring

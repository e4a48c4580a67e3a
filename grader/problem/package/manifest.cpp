#include "problem/package/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <set>

#include "base/blob.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "problem/package/package.hpp"
#include "problem/package/plan.hpp"

namespace grader::problem {
namespace {

constexpr std::int64_t manifest_version = 1;

Digest digest_in(const boost::json::value& entry, const char* key) {
    return checked_value(Digest::from_hex(entry.at(key).as_string()));
}

Manifest read_manifest(const fs::path& path) {
    if (!fs::exists(path)) return {};
    Manifest manifest;
    std::int64_t version = 0;
    try {
        const boost::json::value json = boost::json::parse(decode_unicode(read_file(path)));
        version = json.at("version").as_int64();
        for (const auto& [name, entry] :
             version == manifest_version ? json.at("files").as_object() : boost::json::object()) {
            if (!is_safe_relative_path(name)) throw std::invalid_argument("unsafe path");
            manifest[name] = {digest_in(entry, "blake2b_256"),
                              {digest_in(entry, "program"), digest_in(entry, "given")}};
        }
    } catch (const std::exception&) {
        throw InputError(path, "is damaged", "restore it, or remove it and run \"grader generate\"");
    }
    if (version != manifest_version) {
        throw InputError(path, fmt::format("has version {}, which this grader does not know", version),
                         "use a newer grader");
    }
    return manifest;
}

/// Returns whether the manifest was written for a generators.yaml. Without that file, `generate` makes only
/// answers, so a listed input or settings file shows that there was one.
bool follows_a_plan(const Manifest& manifest) {
    return std::ranges::any_of(manifest, [](const auto& entry) {
        return entry.first.ends_with(".in") || entry.first.ends_with(".yaml");
    });
}

}  // namespace

std::string to_json(const Manifest& manifest) {
    // Each file gets one line, so that version control shows which files have changed.
    std::vector<std::string> lines;
    for (const auto& [name, file] : manifest) {
        const boost::json::object entry = {{"blake2b_256", file.content.hex()},
                                           {"program", file.origin.program.hex()},
                                           {"given", file.origin.given.hex()}};
        lines.push_back(fmt::format("    {}: {}",
                                    boost::json::serialize(boost::json::string(valid_utf8(name))),
                                    boost::json::serialize(entry)));
    }
    return fmt::format("{{\n  \"version\": {},\n  \"files\": {{\n{}\n  }}\n}}\n", manifest_version,
                       join(lines, ",\n"));
}

Manifests Manifests::read(const Package& package) {
    const auto in_force = [&](Manifest manifest) {
        // If generators.yaml has been removed, the data cannot be made again. The manifest is then ignored,
        // so that the data counts as made by hand.
        if (follows_a_plan(manifest) && !fs::exists(package.root / package.plan.path)) manifest.clear();
        return manifest;
    };
    return {in_force(read_manifest(package.root / shared_file)),
            in_force(read_manifest(package.data / local_file))};
}

const MadeFile* Manifests::find(const std::string& file) const {
    for (const Manifest* manifest : {&local, &shared}) {
        if (const auto found = manifest->find(file); found != manifest->end()) return &found->second;
    }
    return nullptr;
}

std::vector<Origin> Manifests::origins_of(const std::string& file, const Digest& content) const {
    std::vector<Origin> origins;
    for (const Manifest* manifest : {&shared, &local}) {
        const auto found = manifest->find(file);
        if (found != manifest->end() && found->second.content == content)
            origins.push_back(found->second.origin);
    }
    return origins;
}

std::vector<std::string> Manifests::outdated_files(
    const fs::path& data, const std::function<bool(const std::string&)>& is_wanted) const {
    std::set<std::string> outdated;
    for (const Manifest* manifest : {&shared, &local}) {
        for (const auto& [file, made] : *manifest) {
            if (is_wanted(file) || !fs::is_regular_file(data / file)) continue;
            if (Blob::read(data / file).digest() == made.content) outdated.insert(file);
        }
    }
    // An answer that was generated for a hand-made input is kept as long as that input exists.
    const std::set<std::string> candidates = outdated;
    std::erase_if(outdated, [&](const std::string& file) {
        const std::string input = fs::path(file).replace_extension(".in");
        return file.ends_with(".ans") && !candidates.contains(input) && fs::exists(data / input);
    });
    return {outdated.begin(), outdated.end()};
}

}  // namespace grader::problem

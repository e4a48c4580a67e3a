#include "cli/client/choices.hpp"

#include <algorithm>
#include <set>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::cli::client {
namespace {

/// Labels are tried before ids and names, because a team sees the labels on the problem set.
const NamedObject* find_listed(const std::vector<NamedObject>& all, std::string_view typed) {
    for (const auto member : {&NamedObject::label, &NamedObject::id, &NamedObject::name}) {
        const auto found = std::ranges::find(
            all, ascii_lower(typed), [&](const NamedObject& one) { return ascii_lower(one.*member); });
        if (found != all.end() && !typed.empty()) return &*found;
    }
    return nullptr;
}

std::vector<std::string> short_names(const std::vector<NamedObject>& all) {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const NamedObject& one : all)
        names.push_back(printable_line(one.label.empty() ? one.id : one.label));
    return names;
}

}  // namespace

NamedObject listed_as(const std::vector<NamedObject>& all, const std::string& typed, const char* flag) {
    if (const NamedObject* found = find_listed(all, typed)) return *found;
    throw InputError(flag, typed.empty() ? "is needed" : "cannot be " + in_quotes(typed),
                     suggestion(typed, short_names(all)));
}

NamedObject problem_of(const std::vector<fs::path>& paths, const std::vector<NamedObject>& problems) {
    if (problems.size() == 1) return problems.front();
    std::set<const NamedObject*> named;
    for (const fs::path& path : paths) {
        const fs::path own = normal_path(path);
        named.insert(find_listed(problems, own.stem().native()));
        named.insert(find_listed(problems, own.parent_path().filename().native()));
    }
    named.erase(nullptr);
    if (named.size() == 1) return **named.begin();
    throw InputError(paths.front(),
                     named.empty() ? "is not named after a problem" : "could be for more than one problem",
                     "add --problem and one of " + join(short_names(problems), ", "));
}

NamedObject language_of_files(const Files& files, const std::vector<NamedObject>& languages) {
    std::set<const NamedObject*> named;
    for (const File& file : files) {
        const auto is_its_ending = [&](const std::string& ending) {
            return file.name.ends_with("." + ending);
        };
        const auto found = std::ranges::find_if(languages, [&](const NamedObject& language) {
            return std::ranges::any_of(language.extensions, is_its_ending);
        });
        if (found != languages.end()) named.insert(&*found);
    }
    if (named.size() == 1) return **named.begin();
    if (!named.empty())
        throw InputError("", "the files are in more than one language",
                         "name only those of one program, or add --language");
    throw InputError(files.front().name, "has the ending of none of the contest's languages",
                     "add --language and one of " + join(short_names(languages), ", "));
}

}  // namespace grader::cli::client

#include "course/downloads/version_marks.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/text.hpp"

namespace grader::course {
namespace {

struct VersionMark {
    std::size_t length = 0;
    int number = 0;
};

/// Finds a mark at the end of `stem` that consists of `open`, a number from 1 to 99, and `close`.
std::optional<VersionMark> number_at_end(std::string_view stem, std::string_view open,
                                         std::string_view close) {
    const std::size_t start = stem.rfind(open);
    if (start == std::string_view::npos || start == 0 || !stem.ends_with(close)) return std::nullopt;
    const std::string digits(stem.substr(0, stem.size() - close.size()).substr(start + open.size()));
    if (digits.empty() || digits.size() > 2 || digits.front() == '0' ||
        !std::ranges::all_of(digits, is_digit))
        return std::nullopt;
    return VersionMark{stem.size() - start, std::stoi(digits)};
}

std::optional<VersionMark> canvas_mark_at_end(std::string_view stem) {
    constexpr std::string_view uuid = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](char c, char wanted) {
        return wanted == 'x' ? is_digit(c) || (c >= 'a' && c <= 'f') : c == wanted;
    };
    if (stem.size() > uuid.size() && std::ranges::equal(stem.substr(stem.size() - uuid.size()), uuid, fits))
        return VersionMark{uuid.size(), uuid_mark_number};
    return number_at_end(stem, "-", "");
}

std::optional<VersionMark> file_manager_mark_at_end(std::string_view stem) {
    for (const std::string_view copy : {" - Copy", " copy"}) {
        if (stem.size() > copy.size() && stem.ends_with(copy)) return VersionMark{copy.size(), -1};
    }
    const std::optional<VersionMark> spaced = number_at_end(stem, " (", ")");
    return spaced ? spaced : number_at_end(stem, "(", ")");
}

/// Returns whether Canvas could put its mark before these extensions. Canvas marks "a.tar.gz" as
/// "a-1.tar.gz", or in earlier versions as "a.tar-1.gz", and marks "hw1.2.py" as "hw1.2-1.py".
bool may_follow_a_canvas_mark(std::string_view endings) {
    const std::vector<std::string> parts = split(endings, '.');
    return parts.size() <= 2 || std::all_of(parts.begin() + 1, parts.end() - 1, [](const std::string& part) {
               return !part.empty() && is_ascii_letter(part.front());
           });
}

std::optional<UnmarkedName> without_one_mark(const UnmarkedName& marked, Platform platform) {
    const std::string_view name = marked.name;
    for (std::size_t dot = name.find('.');; dot = name.find('.', dot + 1)) {
        const std::string_view stem = name.substr(0, dot);
        const std::string_view endings = name.substr(stem.size());
        std::optional<VersionMark> mark =
            platform == Platform::canvas ? canvas_mark_at_end(stem) : std::nullopt;
        if (!mark || !may_follow_a_canvas_mark(endings)) mark = file_manager_mark_at_end(stem);
        if (mark) {
            return UnmarkedName{
                std::string(stem.substr(0, stem.size() - mark->length)).append(endings),
                std::min(mark->number, marked.number) < 0 ? -1 : marked.number + mark->number};
        }
        if (dot == std::string_view::npos) return std::nullopt;
    }
}

}  // namespace

std::vector<UnmarkedName> names_before_marks(const std::string& name, Platform platform) {
    constexpr std::size_t max_marks = 8;
    std::vector<UnmarkedName> names = {{name}};
    while (names.size() <= max_marks) {
        std::optional<UnmarkedName> earlier = without_one_mark(names.back(), platform);
        if (!earlier) break;
        names.push_back(std::move(*earlier));
    }
    return names;
}

UnmarkedName without_version_marks(const std::string& name, Platform platform) {
    return names_before_marks(name, platform).back();
}

}  // namespace grader::course

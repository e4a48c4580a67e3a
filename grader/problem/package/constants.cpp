#include "problem/package/constants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/units.hpp"

namespace grader::problem {

Constants::Constants(const Yaml& yaml) {
    constexpr std::size_t longest_name = 255;
    std::map<std::string, std::string, std::less<>> values;
    for (const auto& [name, value] : yaml.entries()) {
        if (name.text().size() > longest_name)
            name.fail(fmt::format("a constant's name is longer than {} bytes", longest_name), "shorten it");
        values[name.text()] = values[name.text() + ".value"] =
            value.is_map() ? value["value"].text() : value.text();
        if (!value.is_map()) continue;
        for (const auto& [variant, text] : value.entries())
            values[name.text() + "." + variant.text()] = text.text();
    }
    values_ = std::make_shared<const decltype(values)>(std::move(values));
}

const std::string* Constants::find(std::string_view name) const {
    if (!values_) return nullptr;
    const auto found = values_->find(name);
    return found == values_->end() ? nullptr : &found->second;
}

void refuse_growth_from_constants(const std::string& path) {
    throw InputError(path,
                     "grows by more than " + format_size(max_added_by_constants) + " from its constants",
                     "make them shorter, or use them less often");
}

std::string with_constants(std::string_view text, const Constants& constants, const std::string& path,
                           ConstantSyntax syntax) {
    if (constants.empty()) return std::string(text);
    std::string filled;
    Bytes added = 0;
    std::size_t copied = 0;
    for (std::size_t at = text.find(syntax.opener); at != std::string_view::npos;
         at = text.find(syntax.opener, std::max(at + 1, copied))) {
        const std::size_t start = at + syntax.opener.size();
        const std::size_t end = std::min(text.find_first_of("{}", start), text.size());
        const std::string* value = constants.find(text.substr(start, end - start));
        if (value == nullptr || !text.substr(end).starts_with(syntax.closer)) continue;
        added += value->size();
        if (added > max_added_by_constants) refuse_growth_from_constants(path);
        filled.append(text.substr(copied, at - copied)).append(*value);
        copied = end + syntax.closer.size();
    }
    return filled.append(text.substr(copied));
}

}  // namespace grader::problem

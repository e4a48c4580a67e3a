#include "runner/language/java_outline.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

using Tokens = std::span<const std::string_view>;

bool has_token(Tokens tokens, std::string_view token) {
    return std::ranges::find(tokens, token) != tokens.end();
}

/// `header` holds the tokens before a "{". Returns the name of the type that they declare, or an empty text.
std::string_view declared_type(Tokens header) {
    for (std::size_t i = 0; i + 1 < header.size(); ++i) {
        if (i > 0 && header[i - 1] == ".") continue;
        const bool is_record =
            header[i] == "record" && i + 2 < header.size() && (header[i + 2] == "(" || header[i + 2] == "<");
        if (is_record || header[i] == "class" || header[i] == "interface" || header[i] == "enum")
            return header[i + 1];
    }
    return {};
}

void note_main(Tokens header, const std::string& class_name, JavaOutline& outline) {
    constexpr std::array<std::string_view, 3> signature = {"void", "main", "("};
    const auto found = std::ranges::search(header, signature);
    if (found.empty()) return;
    const Tokens parameters(found.end(), std::find(found.end(), header.end(), ")"));
    const bool takes_arguments = has_token(parameters, "String") && !has_token(parameters, ",") &&
                                 (has_token(parameters, "[") || std::ranges::count(parameters, ".") >= 3);
    if (!takes_arguments && !parameters.empty()) return;
    if (class_name.empty()) {
        outline.has_main_outside_class = true;
    } else {
        const bool is_classic = takes_arguments && has_token(header, "static");
        (is_classic ? outline.main_classes : outline.instance_main_classes).push_back(class_name);
    }
}

std::string declared_package(Tokens statement) {
    std::string package;
    for (const std::string_view part : statement.subspan(1)) package += part;
    return package + ".";
}

}  // namespace

JavaOutline outline_java(std::string_view source) {
    JavaOutline outline;
    std::string package;
    // This stack has the name of each open block. The name is empty if the block is not a type's body.
    std::vector<std::string> blocks;
    std::vector<std::string_view> header;
    int open_parentheses = 0;
    for (const std::string_view token : code_tokens(source)) {
        // Braces within parentheses belong to annotations and lambdas.
        open_parentheses += token == "(" ? 1 : token == ")" ? -1 : 0;
        if (open_parentheses > 0 || (token != "{" && token != "}" && token != ";")) {
            header.push_back(token);
            continue;
        }
        if (token == ";" && !header.empty() && header.front() == "package")
            package = declared_package(header);
        if (token == "}" && !blocks.empty()) blocks.pop_back();
        if (token == "{") {
            const std::string_view type = declared_type(header);
            if (blocks.empty() && has_token(header, "public") && outline.public_type.empty())
                outline.public_type = type;
            if (std::ranges::count(blocks, "") == 0) note_main(header, package + join(blocks, "$"), outline);
            blocks.emplace_back(type);
        }
        header.clear();
    }
    return outline;
}

}  // namespace grader::runner

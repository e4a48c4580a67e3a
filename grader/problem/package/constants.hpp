// This file fills in the constants of problem.yaml, which programs, settings and statements refer to by name.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/yaml.hpp"

namespace grader::problem {

/// Holds a package's constants. Copying is cheap, because each of a package's programs holds a copy.
class Constants {
public:
    Constants() = default;
    /// Reads the map under `constants` in problem.yaml. Throws InputError.
    explicit Constants(const Yaml& yaml);

    bool empty() const { return !values_ || values_->empty(); }
    /// Returns the value of "name" or "name.variant", or null if there is no such constant.
    const std::string* find(std::string_view name) const;

private:
    std::shared_ptr<const std::map<std::string, std::string, std::less<>>> values_;
};

inline constexpr Bytes max_added_by_constants = 1 * MiB;

/// Throws the InputError for a file to which constants add more than `max_added_by_constants`.
[[noreturn]] void refuse_growth_from_constants(const std::string& path);

struct ConstantSyntax {
    std::string_view opener = "{{";
    std::string_view closer = "}}";
};

/// Replaces each "{{name}}" that names a constant. The values are not searched for further names. Throws
/// InputError about `path` if the text grows by more than 1 MiB.
std::string with_constants(std::string_view text, const Constants& constants, const std::string& path = "",
                           ConstantSyntax syntax = {});

}  // namespace grader::problem

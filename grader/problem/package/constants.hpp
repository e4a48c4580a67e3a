// The constants of problem.yaml, which programs, settings and statements refer to by name.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/yaml.hpp"

namespace grader::problem {

/// Cheap to copy, since each of a package's programs holds them.
class Constants {
public:
    Constants() = default;
    /// From the map under `constants` in problem.yaml. Throws InputError.
    explicit Constants(const Yaml& yaml);

    bool empty() const { return !values_ || values_->empty(); }
    /// By "name" or "name.variant"; null if there is none.
    const std::string* find(std::string_view name) const;

private:
    std::shared_ptr<const std::map<std::string, std::string, std::less<>>> values_;
};

inline constexpr Bytes max_added_by_constants = 1 * MiB;

/// Throws the InputError for a file that its constants take past that limit.
[[noreturn]] void refuse_growth_from_constants(const std::string& path);

struct ConstantSyntax {
    std::string_view opener = "{{";
    std::string_view closer = "}}";
};

/// Replaces each "{{name}}" that stands for a constant, but none within a constant's value. Throws InputError
/// about `path` if that adds more than 1 MiB.
std::string with_constants(std::string_view text, const Constants& constants, const std::string& path = "",
                           ConstantSyntax syntax = {});

}  // namespace grader::problem

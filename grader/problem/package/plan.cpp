#include "problem/package/plan.hpp"

namespace grader::problem {

const std::vector<std::string> side_file_endings = {
    ".ans",         ".out",          ".yaml", ".interaction", ".in.statement", ".ans.statement",
    ".in.download", ".ans.download", ".png",  ".jpg",         ".svg",          ".pdf"};

const TestRecipe& GenerationPlan::recipe_of(const std::string& test) const {
    static const TestRecipe none;
    const auto found = tests.find(test);
    return found != tests.end() ? found->second : none;
}

bool GenerationPlan::makes(const std::string& file) const {
    if (settings.contains(file) || only_shown.contains(file)) return true;
    for (auto dot = file.find('.'); dot != std::string::npos; dot = file.find('.', dot + 1)) {
        const auto test = tests.find(file.substr(0, dot));
        if (test == tests.end()) continue;
        const std::string ending = file.substr(dot);
        if (ending == ".ans" || test->second.generator || test->second.given.contains(ending)) return true;
    }
    return false;
}

}  // namespace grader::problem

#include "cli/framework_checks.hpp"

#include "judge/exercise/requirements.hpp"
#include "problem/formats/exercise/frameworks.hpp"

namespace grader::cli {

std::vector<FrameworkCheck> check_frameworks(Runtime& runtime) {
    std::vector<FrameworkCheck> checks;
    const auto check = [&](const std::string& name, const std::string& language,
                           const std::vector<judge::Requirement>& requirements) {
        Words& lacks = checks.emplace_back(FrameworkCheck{name, {}}).lacks;
        try {
            lacks = judge::lacking_requirements(
                requirements, runtime.context().languages.toolchain_of(language, runtime.stop()),
                runtime.context().executor, runtime.stop());
        } catch (const std::runtime_error& fault) {
            lacks = {fault.what()};
        }
    };
    for (const problem::FrameworkTraits& framework : problem::framework_traits())
        check(framework.name, framework.language, judge::requirements_of_framework(framework.name));
    check("assertj", "java", {judge::assertj_requirement()});
    for (const char* tool : {"make", "cmake", "valgrind"}) check(tool, "bash", {{tool, tool}});
    return checks;
}

std::string render_frameworks(const std::vector<FrameworkCheck>& checks, const Style& style) {
    Table table("lll");
    for (const auto& [name, lacks] : checks) {
        const char* remark = name == "unity" ? "an exercise brings its own unity.c" : "";
        table.add({{name},
                   lacks.empty() ? Table::Cell{"works", Tone::good} : Table::Cell{"missing", Tone::doubtful},
                   {lacks.empty() ? remark : lacks.front(), Tone::faint}});
    }
    return style.line("For exercises", Tone::strong) + "\n" + table.render(style, "  ");
}

json::array json_of(const std::vector<FrameworkCheck>& checks) {
    json::array list;
    for (const auto& [name, lacks] : checks)
        list.emplace_back(json::object{
            {"name", name}, {"state", lacks.empty() ? "works" : "missing"}, {"lacks", json_texts(lacks)}});
    return list;
}

}  // namespace grader::cli

#include "judge/exercise/test_includes.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(TestIncludes, TestsSeeTheFilesThatTheyReachByName) {
    const Files given = {{"tests/list_test.cpp", false, "#include \"../src/list.h\"\n"}};
    const Files files = {{"src/node.inl", false, ""},
                         {"src/list.cpp", false, "#include \"private.h\"\n"},
                         {"src/private.h", false, ""},
                         {"src/list.h", false, "#if __has_include(\"node.inl\")\n#endif\n"},
                         given.front()};
    std::vector<std::string> names;
    for (const File& file : judge::files_that_tests_see(files, given)) names.push_back(file.name);
    EXPECT_THAT(names, ElementsAre("tests/list_test.cpp", "src/list.h", "src/node.inl"));
}

TEST(TestIncludes, OnlyLibrariesBeforeAnythingElseArePrecompiled) {
    const auto leading = [](const std::string& source) {
        return judge::leading_includes(source, {{"src/own.h", false, ""}, {"tests/catch.hpp", false, ""}});
    };
    EXPECT_EQ(leading("// #include <map>\r\n#include <vector> // why\r\n# include "
                      "\"gtest/gtest.h\"\r\n#include <own.h>\r\n#include <set>\r\n"),
              "#include <vector>\n#include \"gtest/gtest.h\"\n");
    EXPECT_EQ(leading("#undef CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\nint a;"),
              "#include \"catch.hpp\"\n");
    for (const char* start : {"#include \"own.h\"", "#define private public", "#ifdef A",
                              "using namespace std;", "#include NAME", "#include <"})
        EXPECT_EQ(leading(start + std::string("\n#include <gtest/gtest.h>\nint a;")), "") << start;
    EXPECT_EQ(leading("#include <vector>\nint a;"), "");
}

}  // namespace grader::testing

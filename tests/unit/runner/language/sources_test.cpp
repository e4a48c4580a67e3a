#include <algorithm>

#include "runner/language/sources.hpp"

#include "runner/language/hints.hpp"
#include "runner/language/java_outline.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

runner::Recipe built_in(const std::string& code) {
    const std::vector<runner::Recipe> recipes = runner::load_recipes({});
    return *std::ranges::find(recipes, code, &runner::Recipe::code);
}

}  // namespace

TEST(JavaOutline, FindsThePublicTypeAndEachMain) {
    const runner::JavaOutline outline = runner::outline_java(R"(
        package a.b; // public class Comment {
        import java.util.*;
        @SuppressWarnings({"x"}) class Helper { String s = "public class Text {"; char c = '{'; Object k = Helper.class;
            void main(String[] args) {} static void main(int n) {} }
        public final class Solver<T extends Comparable<T>> {
            static class Inner { static public void main(final String... args) throws Exception {} }
            Runnable r = new Runnable() { public void run() {} };
            public static void main(String args[]) { run(() -> { }); }
        })");
    EXPECT_EQ(outline.public_type, "Solver");
    EXPECT_THAT(outline.main_classes, ElementsAre("a.b.Solver$Inner", "a.b.Solver"));
}

TEST(Sources, TakesANewerJavaMainOnlyWhereThereIsNoClassicOne) {
    const auto entry_of = [](const std::string& source) {
        const runner::PreparedSources sources =
            runner::prepare_sources({"s", {{"my hw.java", false, source}}}, built_in("java"));
        return sources.entry_point + (sources.needs_java_25 ? " in 25" : "");
    };
    EXPECT_EQ(entry_of("void main() { IO.println(1); }"), "Main in 25");
    EXPECT_EQ(entry_of("class A { void main(String[] args) {} }"), "A in 25");
    EXPECT_EQ(entry_of("class A { void main() {} } class B { static void main(String[] args) {} }"), "B");
    EXPECT_EQ(entry_of("class A { void main(int n) {} }"), "");
}

TEST(Sources, ChoosesThePythonFileToStart) {
    const auto entry_of = [](const Files& files) {
        const runner::PreparedSources sources = runner::prepare_sources({"s", files}, built_in("python3"));
        return sources.entry_point + sources.entry_point_fault;
    };
    EXPECT_EQ(entry_of({{"a.py", false, ""}, {"notes.txt", false, ""}}), "a.py");
    EXPECT_EQ(entry_of({{"a.py", false, ""}, {"main.py", false, ""}, {"__main__.py", false, ""}}),
              "__main__.py");
    EXPECT_EQ(entry_of({{"a.py", false, ""}, {"b.py", false, "if __name__ == '__main__': pass"}}), "b.py");
    EXPECT_THAT(entry_of({{"a.py", false, ""}, {"b.py", false, ""}}),
                HasSubstr("more than one source file: a.py, b.py"));
}

TEST(Sources, UsesAPrecompiledHeaderOnlyWhereNothingComesBeforeIt) {
    const runner::Recipe recipe = built_in("cpp");
    const auto may_use = [&](const char* source) {
        return runner::all_start_by_including({{{"a.cpp", false, source}}}, recipe, "bits/stdc++.h");
    };
    EXPECT_TRUE(may_use("/* a */ // b\n# include <bits/stdc++.h>\nint main() {}"));
    EXPECT_FALSE(may_use("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n"));
    EXPECT_FALSE(may_use("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>\n"));
    EXPECT_FALSE(may_use("// #include <bits/stdc++.h>\n#include <vector>\n"));
}

TEST(Hints, LeaveCommentsAndStringsAlone) {
    EXPECT_THAT(
        runner::compile_hints({{"a.cpp", false, "// \u201Cx\u201D\nauto s = \"\u00A0\";\nint x\n"}}, "error"),
        IsEmpty());
    EXPECT_THAT(runner::compile_hints({{"a.py", false, "# \u201Cx\u201D\nprint(\n"}}, "error"), IsEmpty());
}

TEST(Recipes, ExpandEachPlaceholderOnce) {
    EXPECT_THAT(runner::expand({"{sources}", "./{entry}", "{}", "a{b}"},
                               {{"sources", {"x", "y"}}, {"entry", {"{sources}.py"}}}),
                ElementsAre("x", "y", "./{sources}.py", "{}", "a{b}"));
}

TEST(Recipes, NameTheLineOfAUsersMistake) {
    const TestFolder files;
    files.write("cpp.yaml", "name: Mine\nflgs: [-O0]\n");
    EXPECT_THAT(refusal_of([&] { runner::load_recipes(files.path()); }),
                HasSubstr("cpp.yaml:2: unknown key \"flgs\"; did you mean \"flags\"?"));
    files.write("cpp.yaml", "run: ['./{entyr}']\n");
    EXPECT_THAT(refusal_of([&] { runner::load_recipes(files.path()); }),
                HasSubstr("cpp.yaml:1: unknown placeholder \"{entyr}\""));
}

}  // namespace grader::testing

#include "classes.hpp"
#include "course/similarity/fingerprints.hpp"

namespace grader::testing {
namespace {

course::Fingerprints prints_of(const std::string& ending, const std::string& source) {
    return course::fingerprints_of(course::token_stream({{"a" + ending, false, source}}).tokens);
}

struct TwoSources {
    std::string ending;
    std::string one;
    std::string other;
};

}  // namespace

TEST(Fingerprints, IgnoreWhatChangesNothing) {
    const std::vector<TwoSources> cases = {
        {".c", "int f(int a) { if (a) return a * 7; return 0; }",
         "#include <stdio.h>\nstatic int g(const int);\nstatic int g(const int b)\n{ if (b) { return "
         "(b*0x9); };\n"
         "/* \" */ return 0L; // }\n}"},
        {".c", "int max(int sum) { int stack[9]; return max(sum); }",
         "int f(int x) { int y[50]; return f(x); }"},
        {".c", "#define N 9\nint a[N];\nvoid f() { a[0] = 1; }",
         "void f() { a[0] = 1; }\n#define M \\\n 8\nint a[M];"},
        {".cpp", "using namespace std; void f() { vector<vector<int>> v; cout << \"a\" << '\\n' << 1'000; }",
         "void f() { std::vector<std::vector<int> > v; std::cout << R\"x(\n)\")x\" << \"\\n\" \"b\" << 5; }"},
        {".cpp", "int size(V v) { return v.size(); }", "int f(V size) { return size.size(); }"},
        {".cpp", "struct S { void push(S* s) { s->push(s); } };",
         "struct S { void put(S* s) { s->put(s); } };"},
        {".java", "class A { int n; int f() { return n; } void g() { n++; } }",
         "package p; import java.util.*;\npublic final class B { void h() { m++; } private int m; int i() { "
         "return m; } }"},
        {".py", "def f(a):\n    if a: return [a, 1]\n    x = 1; y = 'b'\n",
         "from os import (a,\n  b)\ndef g(b):\n\t'''Doc.\n\t'''\n\tif (b):  # why\n\t\treturn [\n b,\n "
         "1,\n]\n\n"
         "\tx = \\\n1\n\ty = f\"c\"\n"},
        {".py", "class A:\n def f(s): return 1\n def g(s): s.x = 2\n def h(s): del s\n",
         "class B:\n def g(t): t.y = 2\n def f(t): return 1\n def h(t): del t\n"},
        {".py", "x = 1\nprint(x)\n", "\xEF\xBB\xBFx = 1\rprint(x)\r\n"},
        {".py", "caf\xE9 = 1\nprint(caf\xE9)\n", "\xE6\x95\xB0 = 1\nprint(\xE6\x95\xB0)\n"},
        {".py", "x=1", std::string("\xFF\xFEy\0=\0001\0", 8)},
        {".rs", "fn f<'a>(x: &'a i32) { g(x); }\nfn g() {}",
         "use a::b;\nfn h() {}\nfn i<'b>(y: &'b i32) { h(y) }"},
        {".go", "package a\nfunc f() { g(`x\n}`) }\nfunc g() {}",
         "import (\n\"fmt\"\n)\nfunc h() {}\nfunc i() { h(\"\") }"},
        {".pas", "program a; begin WriteLn(X + x) end.", "{ b } BEGIN writeln(y + Y); (* c *) END."},
        {".hs", "f x' = x' + 1\ng = f 2\n", "import A\nh = i 2 -- a\ni y' = {- b -} y' + 1\n"},
        {".rb", "def f(a)\n a + 1\nend\ndef g\n 2\nend\n", "def h # a\n 2\nend\ndef i(b) b + 1 end\n"}};
    for (const auto& [ending, one, other] : cases) {
        EXPECT_THAT(prints_of(ending, one), Not(IsEmpty())) << one;
        EXPECT_EQ(prints_of(ending, one), prints_of(ending, other)) << other;
    }
}

TEST(Fingerprints, SeeWhatChangesTheProgram) {
    const std::vector<TwoSources> cases = {
        {".c", "void f() { a = b + 1; }", "void f() { a = b - 1; }"},
        {".c", "void f() { a = 0; }", "void f() { a = 1; }"},
        {".cpp", "void f() { a = min(b, c); }", "void f() { a = max(b, c); }"},
        {".java", "class A { void f() { a = b; c = a; } }", "class A { void f() { a = b; c = b; } }"},
        {".py", "if a:\n  b()\n  c()\n", "if a:\n  b()\nc()\n"}};
    for (const auto& [ending, one, other] : cases)
        EXPECT_NE(prints_of(ending, one), prints_of(ending, other)) << other;
}

TEST(Fingerprints, AreSharedByCAndCppOnly) {
    const std::string source = "int f(int a) { return a + 1; }";
    EXPECT_EQ(prints_of(".c", source), prints_of(".CPP", source));
    EXPECT_NE(prints_of(".c", source), prints_of(".java", source));
}

TEST(TokenStream, StaysWithinAnyText) {
    const std::string source = "#define A(x) R\"(\n)\" }\ndef f(:\n\t'''a\\\n /* {- (* ` ) ] , std:: u8'\\";
    for (const char* name : {"a.c", "a.java", "a.py", "a.js", "a.pas", "a.hs", "a.rb", "a"}) {
        for (std::size_t start = 0; start < source.size(); ++start) {
            for (const std::string& text : {source.substr(start), source.substr(0, start)}) {
                for (const course::NormalToken& token : course::token_stream({{name, false, text}}).tokens)
                    ASSERT_TRUE(token.begin <= token.end && token.end <= text.size()) << name << ": " << text;
            }
        }
    }
}

TEST(TokenStream, LeavesOutFilesThatAreNotText) {
    EXPECT_THAT(course::token_stream({{"a.c", false, std::string("\177ELF\0\0\0 int main", 16)}}).tokens,
                IsEmpty());
}

}  // namespace grader::testing

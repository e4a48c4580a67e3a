#include "authoring/mutate/mutations.hpp"

#include "authoring/stress/sized_arguments.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

using Texts = std::vector<std::string>;

Texts mutants(const std::string& source, authoring::MutationKind kind, bool is_python = false) {
    Texts all;
    for (const authoring::Mutation& mutation : authoring::mutations_of({"a", false, source}, is_python)) {
        if (mutation.kind == kind) all.push_back(mutation.applied_to(source));
    }
    return all;
}

}  // namespace

TEST(Mutations, ComparisonsButNoTemplateShiftCommentOrText) {
    EXPECT_THAT(
        mutants("#include <map>\nmap<int, vector<int>> m; // a < b\nf(a<b, \"<\", '<', x << 1, p->q);",
                authoring::MutationKind::comparison),
        ElementsAre(HasSubstr("f(a<=b,")));
    EXPECT_THAT(mutants("if (a < b && c > d) x = y == z;", authoring::MutationKind::comparison),
                ElementsAre(HasSubstr("a <= b"), HasSubstr("c >= d"), HasSubstr("y != z")));
    EXPECT_THAT(
        mutants("x = a // b >= c  # d < e\ns = '''\n<\n'''\n", authoring::MutationKind::comparison, true),
        ElementsAre(HasSubstr("b > c")));
}

TEST(Mutations, Numbers) {
    EXPECT_THAT(mutants("a[i + 1] = 0.5 + 0x10 + x1;", authoring::MutationKind::off_by_one),
                ElementsAre(HasSubstr("i + 2"), HasSubstr("i + 0")));
    EXPECT_THAT(mutants("f(1'000LL, 1e18)", authoring::MutationKind::constant),
                ElementsAre("f(1001LL, 1e18)", "f(999LL, 1e18)", "f(100LL, 1e18)", "f(1'000LL, 1e9)"));
    EXPECT_THAT(mutants("range(len(a))", authoring::MutationKind::off_by_one, true),
                ElementsAre("range(len(a) - 1)"));
}

TEST(Mutations, NarrowerIntegersAndMinForMax) {
    EXPECT_THAT(mutants("int main() { long long a = 1LL; long double b; }",
                        authoring::MutationKind::narrower_integer),
                ElementsAre(HasSubstr("{ int a = 1LL;"), HasSubstr("long long a = 1;")));
    EXPECT_THAT(mutants("max = Math.max(max, b);", authoring::MutationKind::min_max),
                ElementsAre("max = Math.min(max, b);"));
}

TEST(Mutations, DroppedStatementsAreWholeAndDeclareNothing) {
    EXPECT_THAT(mutants("{ int a = 1; for (a = 0; a; ++a) std::sort(b, [] { c; }); if (a) break; return a; }",
                        authoring::MutationKind::dropped_statement),
                ElementsAre(HasSubstr("++a) ; if"), HasSubstr("if (a) ; return")));
    EXPECT_THAT(mutants("a = 0\nfor b in c:\n    a += f(b,\n           b)\nprint(a)\n",
                        authoring::MutationKind::dropped_statement, true),
                ElementsAre("a = 0\nfor b in c:\n    pass\nprint(a)\n"));
}

TEST(SizedArguments, AreTheWholeNumbersThatStandByThemselves) {
    const Texts arguments = {"--n=1e5", "2..30", "p=0.25", "type2", "{seed:7}", "-4"};
    EXPECT_THAT(authoring::numbers_in(arguments), ElementsAre(100'000, 2, 30, 4));
    EXPECT_THAT(authoring::with_numbers(arguments, {9, 2, 3, 1}),
                ElementsAre("--n=9", "2..3", "p=0.25", "type2", "{seed:7}", "-1"));
}

}  // namespace grader::testing

// These tests check sources that use each other without a header, an import or a related name.
#include "grade_fixture.hpp"

namespace grader::testing {

class LinkedFiles : public GradeTest {
protected:
    static constexpr const char* caller =
        "#include <stdio.h>\nlong plus(long, long);\n"
        "int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", plus(a, b)); }\n";
    static constexpr const char* callee = "long plus(long a, long b) { return a + b; }\n";
};

TEST_F(LinkedFiles, LooseOnesGetNoTotal) {
    files.write("in/ann.c", caller);
    files.write("in/maths.c", callee);
    files.write("in/bo.c", "extern int offset;\nint main() { return offset; }\n");
    files.write("in/numbers.c", "int offset = 0;\n");
    files.write("in/cy.c", std::string(callee) + "int main() { int offset = plus(0, 0); return offset; }\n");
    EXPECT_THAT(grade().err, AllOf(HasSubstr(R"("maths.c" may be a part of the hand-in "ann")"),
                                   HasSubstr(R"("numbers.c" may be a part of the hand-in "bo")")));
    const json::value graded = results();
    for (const json::value& student : graded.at("students").as_array())
        EXPECT_EQ(student.at("total").is_null(), student.at("id") != "cy") << student.at("id");
}

TEST_F(LinkedFiles, AProgramGetsThePartThatIsNamedAfterAnotherProblem) {
    files.write("assignment.yaml", "problems: [add, sum]\n");
    files.write("in/ann/add.c", caller);
    files.write("in/ann/sum.c", caller);
    files.write("in/ann/sum_helpers.c", callee);
    grade("assignment.yaml");
    EXPECT_EQ(text_of(results().at_pointer("/students/0/problems/0/verdict")), "AC");
}

}  // namespace grader::testing

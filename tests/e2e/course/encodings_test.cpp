// These tests check that a guessed encoding never decides a grade in silence.
#include "grade_fixture.hpp"

namespace grader::testing {

class GuessedEncodings : public GradeTest {
protected:
    GuessedEncodings() {
        files.write("word/1.in", "\n");
        files.write("word/1.ans", "Größe\n");
    }

    /// Returns each student's status.
    Words statuses() const {
        grade("word");
        const json::value graded = results();
        Words found;
        for (const json::value& student : graded.at("students").as_array())
            found.push_back(text_of(student.at("id")) + " " +
                            text_of(student.at_pointer("/problems/0/status")));
        return found;
    }
};

TEST_F(GuessedEncodings, AFailureThatTheEncodingMayExplainGetsNoScore) {
    files.write("in/bytes.c", "#include <stdio.h>\nint main() { puts(\"Gr\366\337e\"); }\n");
    files.write("in/comment.py", "print('size')  # Gr\366\337e\n");
    files.write("in/declared.py", "# coding: mac-roman\nprint('gr\232sse')\n");
    files.write("in/mac.py", "print('Gr\232\247e')\n");
    files.write("in/windows.py", "print('Gr\366\337e')\n");
    EXPECT_THAT(statuses(), ElementsAre("bytes unclear", "comment graded", "declared graded", "mac unclear",
                                        "windows graded"));
    const std::string assumed = "is not in UTF-8, and was assumed to be in windows-125";
    EXPECT_THAT(files.read("out/grades.csv"), HasSubstr(assumed));
    EXPECT_THAT(grader({"judge", "word", "in/mac.py"}).out, HasSubstr(assumed));
    EXPECT_THAT(verdict_of_path("word", "in/mac.py"), HasSubstr(assumed));
    EXPECT_THAT(verdict_of_path("word", "in/comment.py"), Not(HasSubstr("UTF-8")));
}

TEST_F(GuessedEncodings, AFileWhoseNameWasMisreadGivesNoScore) {
    const std::string opens = "print(open('größe.txt').read())\n";
    for (const auto& [student, name] :
         {std::pair{"dos", "gr\224\341e.txt"}, {"windows", "gr\366\337e.txt"}}) {
        files.write("in/" + std::string(student) + "/main.py", opens);
        files.write("in/" + std::string(student) + "/" + name, "Größe");
    }
    EXPECT_THAT(statuses(), ElementsAre("dos graded", "windows unclear"));
    EXPECT_THAT(files.read("out/grades.csv"), HasSubstr("may mean \"\"größe"));
}

}  // namespace grader::testing

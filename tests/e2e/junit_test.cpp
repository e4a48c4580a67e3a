#include <pugixml.hpp>

#include "authoring_fixture.hpp"

namespace grader::testing {

class JUnit : public Authoring {
protected:
    Finished verify(Words arguments) {
        arguments.insert(arguments.begin(), {"verify", "--junit", "results.xml"});
        Finished finished = grader(arguments);
        EXPECT_TRUE(document_.load_file(files.path("results.xml").c_str()));
        return finished;
    }

    std::string at(const char* path) const { return pugi::xpath_query(path).evaluate_string(document_); }

private:
    pugi::xml_document document_;
};

TEST_F(JUnit, HasACaseForThePackageAndForEachSubmission) {
    EXPECT_THAT(verify({"p"}), ExitsWith(0));
    EXPECT_EQ(at("concat(/testsuites/@tests, /testsuites/@failures, /testsuites/@errors)"), "200");

    files.write("p/submissions/accepted/<a&b>.py", "print('\\x01]]>')\n");
    EXPECT_THAT(verify({"p"}), ExitsWith(1));
    EXPECT_EQ(at("concat(//testsuite/@name, //testsuite/@tests, //testsuite/@failures)"), "p31");
    EXPECT_EQ(at("//testcase[failure]/@name"), "accepted/<a&b>.py");
    EXPECT_THAT(at("//failure"), HasSubstr("]]>"));
    EXPECT_THAT(files.read("results.xml"), Not(::testing::AnyOf(HasSubstr("\x01"), HasSubstr("&#01;"))));
}

TEST_F(JUnit, APackageThatCannotBeReadFailsAndStopsNoOther) {
    files.write("broken/problem.yaml", "limits: {time_limit: soon}\n");
    EXPECT_THAT(verify({"broken", "p"}), ExitsWith(2));
    EXPECT_THAT(at("//testsuite[@name='broken']/testcase[@name='package']/failure/@message"),
                HasSubstr("problem.yaml:1"));
    EXPECT_EQ(at("//testsuite[@name='p']/@failures"), "0");
}

TEST_F(JUnit, AWarningFailsOnlyUnderStrict) {
    verify({"p"});
    EXPECT_THAT(at("//testcase[@name='package']/system-out"), HasSubstr("warning"));
    EXPECT_THAT(verify({"p", "--strict"}), ExitsWith(1));
    EXPECT_EQ(at("/testsuites/@failures"), "1");
}

}  // namespace grader::testing

// These tests check the kit's strict reader: what it accepts, where it places a fault, and its log of bounds.
#include "driver.hpp"

namespace grader::testing {

class KitReader : public InEachLanguage {
protected:
    void expect_valid(const std::string& format, const std::string& input, const std::string& values) {
        const DriverRun finished = run("read-" + format, "", input);
        EXPECT_EQ(finished.status, 42) << input << finished.err;
        EXPECT_EQ(finished.out, values);
    }

    void expect_fault(const std::string& format, const std::string& input, const std::string& message) {
        const DriverRun finished = run("read-" + format, "", input);
        EXPECT_EQ(finished.status, 43) << input;
        EXPECT_EQ(finished.err, message + "\n");
    }
};

INSTANTIATE_IN_EACH_LANGUAGE(KitReader);

TEST_P(KitReader, AllowsOneWayToWriteAnInteger) {
    expect_valid("array", "3\n-5 0 5\n", "-5 0 5\n");
    expect_valid("array", "0\n\n", "\n");
    for (const std::string bad : {"6", "-6", "01", "-01", "+1", "-0", "-", "1.0", "1x", "0_1"})
        expect_fault("array", "2\n1 " + bad + "\n",
                     "line 2, column 3: expected a from -5 to 5, found \"" + bad + '"');
}

TEST_P(KitReader, ReadsAllOf64BitsAndNoMore) {
    for (const std::string end : {"-9223372036854775808", "9223372036854775807"})
        expect_valid("wide", end, end + "\n");
    const std::string expected =
        "line 1, column 1: expected x from -9223372036854775808 to 9223372036854775807, found \"";
    for (const std::string bad : {"-9223372036854775809", "9223372036854775808", "18446744073709551617"})
        expect_fault("wide", bad, expected + bad + '"');
    expect_fault("wide", std::string(9000, '1'), expected + std::string(30, '1') + "...\"");
}

TEST_P(KitReader, NamesStrayAndMissingWhiteSpace) {
    const std::vector<std::pair<std::string, std::string>> faults = {
        {"", "line 1, column 1: expected n from 0 to 3, found the end of the file"},
        {"1\r\n1\r\n", "line 1, column 2: expected a line break, found a carriage return"},
        {"2\n1  2\n", "line 2, column 3: expected a from -5 to 5, found a space"},
        {"2\n1\t2\n", "line 2, column 2: expected a space, found a tab"},
        {"2\n1\n", "line 2, column 2: expected a space, found a line break"},
        {"1\n1 2\n", "line 2, column 2: expected a line break, found a space"},
        {"1\n1", "line 2, column 2: expected a line break, found the end of the file"},
        {"\xff\xfe", R"(line 1, column 1: expected n from 0 to 3, found "\xff\xfe")"}};
    for (const auto& [input, message] : faults) expect_fault("array", input, message);
}

TEST_P(KitReader, ChecksTheEndOfTheFileUnasked) {
    const std::string expected = "line 3, column 1: expected the end of the file, found ";
    expect_fault("array", "1\n1\n\n", expected + "a line break");
    expect_fault("array", "1\n1\nmore", expected + "\"more\"");
    expect_fault("array", std::string("1\n1\n") + '\0', expected + R"("\x00")");
}

TEST_P(KitReader, BoundsDecimalsExactly) {
    expect_valid("decimal", "-0.10", "-0.1\n");
    expect_valid("decimal", "0.00001", "0.00001\n");
    expect_valid("decimal", "999999999.99999999999", "1000000000\n");
    expect_valid("decimal", "-0.09999999999999999999", "-0.1\n");
    for (const std::string bad : {"1000000000.000000001", "-0.10000000000000000001", "1", "1.", ".5", "-0.0",
                                  "01.5", "1.0e1", "nan", "0.000000000000000000001"})
        expect_fault("decimal", bad,
                     "line 1, column 1: expected x from -0.1 to 1000000000 with 1 to 20 decimals, found \"" +
                         bad + '"');
}

TEST_P(KitReader, HoldsTextToItsAlphabetAndLength) {
    expect_valid("text", "cab a b\n", "cab\na b\n");
    expect_fault("text", "axb a\n", R"(line 1, column 2: expected one of "abc" in name, found "x")");
    expect_fault("text", "abca a\n", "line 1, column 1: expected length of name from 1 to 3, found 4");
    expect_fault("text", "a b\r\n",
                 R"(line 1, column 4: expected one of "ab " in motto, found a carriage return)");
    expect_fault("text", "a b", "line 1, column 4: expected a line break, found the end of the file");
}

TEST_P(KitReader, PlacesTheValidatorsOwnConditions) {
    expect_fault("pairs", "1 1\n8 7\nend\n", "line 2, column 3: seven is unlucky");
    expect_fault("pairs", "end\n", "line 1, column 1: expected pairs from 1 to 2, found 0");
    EXPECT_FALSE(fs::exists(bench.path("overview")));
}

TEST_P(KitReader, LogsTheBoundsThatAValidInputReaches) {
    expect_valid("pairs", "3 3\n4 1\nend\n", "");
    EXPECT_EQ(bench.read("overview"), R"("pairs": max-value-hit
"part": min-value-hit max-value-hit
"top":
constant-bounds "pairs": 1 2
constant-bounds "part": 1 ?
constant-bounds "top": 1 9
)");
    expect_valid("array", "2\n4 -5\n", "4 -5\n");
    EXPECT_THAT(bench.read("overview"), StartsWith("\"a\": min-value-hit\n\"n\":\n"));
    expect_valid("decimal", "1000000000.0", "1000000000\n");
    EXPECT_EQ(bench.read("overview"), "\"x\": max-value-hit\nconstant-bounds \"x\": -0.1 1000000000\n");
    expect_valid("text", "abc \n", "abc\n\n");
    EXPECT_THAT(bench.read("overview"),
                StartsWith("\"length of motto\": min-value-hit\n\"length of name\": max-value-hit\n"));
}

}  // namespace grader::testing

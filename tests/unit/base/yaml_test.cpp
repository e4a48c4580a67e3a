#include "base/yaml.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Yaml, NamesTheLineOfEachFault) {
    const Yaml yaml = Yaml::parse("a: 1\nlimits:\n  memory: 256MB\n  empty:\n", "p.yaml");
    EXPECT_THAT(refusal_of([&] { yaml["limits"]["memory"].size_in(MiB); }),
                StartsWith("p.yaml:3: memory must be a number, not \"256MB\""));
    EXPECT_THAT(refusal_of([&] { yaml["limits"]["empty"].text(); }),
                StartsWith("p.yaml:4: empty has no value"));
    EXPECT_THAT(refusal_of([] { Yaml::parse("a: 1\nb: 2\na: 3\n", "p.yaml"); }),
                StartsWith("p.yaml:3: the key \"a\" appears twice"));
    EXPECT_THAT(refusal_of([] { Yaml::parse("a: 1\nb: c: d\n", "p.yaml"); }),
                StartsWith("p.yaml:2: is not valid YAML"));
}

TEST(Yaml, NamesWhatPastingLeftInIt) {
    EXPECT_THAT(refusal_of([] { Yaml::parse("a:\u00A01\nb: 2\n", "p.yaml"); }),
                HasSubstr("non-breaking space"));
    EXPECT_THAT(refusal_of([] { Yaml::parse("a:\u00A01\n", "p.yaml").entries(); }),
                HasSubstr("non-breaking space"));
    EXPECT_THAT(refusal_of([] { Yaml::parse("```yaml\na: 1\n```\n", "p.yaml"); }),
                HasSubstr("remove the ``` lines"));
}

TEST(Yaml, ExpandsAliasesAndMergesWithinLimits) {
    const Yaml yaml = Yaml::parse("base: &base {a: 1, b: 2}\nmore:\n  <<: *base\n  b: 3\n", "p.yaml");
    EXPECT_EQ(yaml["more"]["a"].text(), "1");
    EXPECT_EQ(yaml["more"]["b"].text(), "3");

    std::string laughs = "0: &0 [x, x]\n";
    for (int level = 1; level < 40; ++level) {
        const std::string below = "*" + std::to_string(level - 1);
        laughs += std::to_string(level) + ": &" + std::to_string(level) + " [" + below + ", " + below + "]\n";
    }
    EXPECT_THAT(refusal_of([&] { Yaml::parse(laughs, "p.yaml"); }), HasSubstr("expands to more than"));
    EXPECT_THAT(refusal_of([] { Yaml::parse("a: &a [*a]", "p.yaml"); }), HasSubstr("nested more than"));
}

TEST(Yaml, ReadsBackWhatItDumps) {
    const Yaml yaml = Yaml::parse(Yaml::parse("args: ['a: b', '1e-6']\nmax_score: 5\n", "").dump(), "");
    EXPECT_THAT(yaml["args"].texts(), ElementsAre("a: b", "1e-6"));
    EXPECT_EQ(yaml["max_score"].integer(0, 9), 5);
}

}  // namespace grader::testing

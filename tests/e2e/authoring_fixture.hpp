#pragma once

#include "grader_fixture.hpp"

namespace grader::testing {

/// Sets up a small package "p", whose tests are generated.
class Authoring : public GraderTest {
protected:
    Authoring() {
        files.write("p/problem.yaml",
                    "problem_format_version: 2025-09\nname: Sum\nuuid: 1\nlimits:\n  time_limit: 1\n");
        files.write("p/generators/pair.py", "import sys\nprint(sys.argv[1], int(sys.argv[2]) % 10)\n");
        files.write(
            "p/input_validators/small.py",
            "import sys\nif abs(int(input().split()[0])) > 2e9: sys.exit('too large')\nsys.exit(42)\n");
        files.write("p/submissions/accepted/sum.c", files.read("submissions/sum.c"));
        plan("      - small: pair.py 1 {seed}\n      - large: {in: 2000000000 2000000000}\n");
    }

    void plan(const std::string& secret_tests) const {
        files.write("p/generators/generators.yaml",
                    "solution: /submissions/accepted/sum.c\ndata:\n  secret:\n    data:\n" + secret_tests);
    }

    Words data() const { return files_beneath(files.path("p/data")); }
};

}  // namespace grader::testing

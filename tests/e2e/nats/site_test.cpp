// This test judges a course's hand-ins on a remote worker.
#include "e2e/contest/fixture/site_fixture.hpp"
#include "e2e/nats/worker_pool_fixture.hpp"

namespace grader::testing {

TEST_F(RemoteWorkers, GradeTheHandInsOfASite) {
    served = copy_example_site(files);
    start_broker();
    serve(queue_flags());
    Visitor student = as("s1");
    student.act(hw01 + "/hand-ins", {}, {{"files", "addup.py", unsigned_addup}});
    student.act(hw02 + "/hand-ins", {},
                {{"files", "duration.py", files.read(cs101_folder + "hw02/duration/solution/duration.py")}});
    start_worker("one");
    EXPECT_TRUE(eventually([&] { return !contains(student.page(cs101), "being tested"); }));
    EXPECT_THAT(student.page(cs101), AllOf(HasSubstr("32 of 50 so far"), HasSubstr("100 of 100")));
}

}  // namespace grader::testing

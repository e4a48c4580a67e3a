#pragma once

#include <fmt/core.h>

#include <boost/json/serialize.hpp>

#include "e2e/course/grade_fixture.hpp"

namespace grader::testing {

inline const std::string example_exercises = GRADER_SOURCE_DIR "/testdata/exercises/";

/// The exercise is in the folder "ex", and each hand-in is in a folder beneath "in".
class ExerciseTest : public GradeTest {
protected:
    void set_exercise(const std::string& settings) const { files.write("ex/exercise.yaml", settings); }

    void add_hand_in(const std::string& student, const std::map<std::string, std::string>& sources) {
        for (const auto& [name, source] : sources)
            files.write(fmt::format("in/{}/{}", student, name), source);
        students_.push_back(student);
    }

    /// Judges all hand-ins in one command.
    void judge_hand_ins(const Words& flags = {}) {
        Words command = {"judge", "ex", "--json"};
        command.insert(command.end(), flags.begin(), flags.end());
        for (const std::string& student : students_) command.push_back("in/" + student);
        const Finished finished = grader(command);
        ASSERT_LE(finished.status, 1) << finished.out << finished.err;
        for (std::size_t index = 0; index < students_.size(); ++index)
            judged[students_[index]] = finished.submission(index);
    }

    /// Returns the tests' verdicts, as in "AC WA", or the hand-in's verdict if no test ran.
    std::string verdicts(const std::string& student) const {
        const Words each = each_test(judged.at(student), "verdict");
        return each.empty() ? text_of(judged.at(student).at("verdict")) : join(each, " ");
    }

    double score(const std::string& student) const {
        return judged.at(student).at("score").to_number<double>();
    }

    /// Returns all that the judgement says, as JSON.
    std::string said(const std::string& student) const { return json::serialize(judged.at(student)); }

    std::map<std::string, json::value> judged;

private:
    Words students_;
};

}  // namespace grader::testing

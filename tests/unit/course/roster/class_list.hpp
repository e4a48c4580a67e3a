#pragma once

#include "course/roster/roster.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

inline constexpr std::string_view canvas_export =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Sum (12),Current Score\n"
    ",,,,,Muted,Manual Posting,\n"
    "    Points Possible,,,,,10.00,100.00,(read only)\n"
    "\"Doe, Jane\",501,0042,jdoe,Lab A,9.00,,90\n"
    "\"Müller, Jörg\",502,0043,jmueller,Lab B,7.00,EX,70\n"
    "\"Student, Test\",599,,0a1b2c3d4e5f,Lab A,,,\n";

inline constexpr std::string_view moodle_worksheet =
    "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\","
    "\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n"
    "\"Participant 71\",\"Jane Doe\",jd@example.edu,Submitted,,100.00,Yes,\"Monday, 5 October 2026, 11:59 "
    "PM\",-,\n"
    "\"Participant 72\",\"Rick Roe\",rr@example.edu,None,5.00,100.00,Yes,-,\"Tuesday, 6 October 2026, 9:00 "
    "AM\",Hi\n";

inline constexpr std::string_view german_worksheet =
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
    "Teilnehmer/in71,Jörg Müller,jm@example.edu,Abgegeben,,\"20,00\",Ja,\"Montag, 5. Oktober 2026, "
    "23:59\",-,\n"
    "Teilnehmer/in72,Eva Groß,eg@example.edu,Keine Abgabe,,\"20,00\",Ja,-,-,\n";

class ClassList : public ::testing::Test {
protected:
    course::Roster roster_of(std::string_view content) {
        return course::read_roster(bench.write("class.csv", content), warnings);
    }

    /// Returns the warnings since the last call.
    std::string warned() {
        std::string text;
        for (const Diagnostic& warning : warnings.all()) text += to_string(warning) + "\n";
        warnings = {};
        return text;
    }

    TestFolder bench;
    Diagnostics warnings;
};

}  // namespace grader::testing

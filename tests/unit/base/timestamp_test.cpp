#include "base/timestamp.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Returns the time in UTC, or the reason why the text is refused.
std::string in_berlin(std::string_view text) {
    try {
        return iso_timestamp(parse_timestamp(text, "Europe/Berlin"));
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
}

}  // namespace

TEST(WrittenDates, NeedNoAccents) {
    for (const char* text :
         {"jeudi 5 février 2026, 12:00", "jeudi 5 fevrier 2026 a 12h00", "5 fevr. 2026 12:00",
          "5 Subat 2026 12:00", "ctvrtek, 5. unora 2026, 12:00", "5 Φεβρουαριου 2026 12:00"})
        EXPECT_EQ(iso_timestamp(parse_timestamp(text, "UTC")), "2026-02-05T12:00:00Z") << text;
}

TEST(Instants, AreReadInManyForms) {
    for (const char* text : {"2026-10-05 23:59",
                             " 2026-10-05T23:59:00.999 ",
                             "2026-10-05t21:59z",
                             "2026-10-05T23:59:00+02:00",
                             "2026-10-05 16:59:00 -0500",
                             "2026-10-05T16:59-05",
                             "2026-10-05 21:59 UTC",
                             "2026-10-05 21:59:00 GMT",
                             "2026-10-06 03:44 UTC+05:45",
                             "2026-10-05 22:59 GMT+1",
                             "2026-10-05 17:59 America/New_York",
                             "2026-10-05 23:59 CEST",
                             "2026-10-05T17:59-04:00[America/New_York]",
                             "20261005T215900Z",
                             "2026-10-05T14:59:00.365935-07:00",
                             "5-Oct-2026 23:59",
                             "Montag, 5. Oktober 2026 um 23:59 Uhr",
                             "poniedziałek, 5 październik 2026, 23:59",
                             "2026年10月5日 星期一 下午11:59",
                             "2026/10/05 23:59",
                             "5.10.2026 23:59",
                             "Monday, 5 October 2026, 11:59 PM",
                             "Monday, October 5, 2026, 11:59\u202FPM",
                             "Oct 5th, 2026 at 11:59pm",
                             "Mon, 05 Oct 2026 21:59:00 +0000",
                             "Montag, 5. Oktober 2026, 23:59",
                             "lundi 5 octobre 2026 à 23h59",
                             "lunes, 5 de octubre de 2026, 11:59 p. m.",
                             "segunda-feira, 5 out. 2026, 23:59",
                             "понедельник, 5 октября 2026, 23:59",
                             "2026. október 5., hétfő, 23:59",
                             "2026年 10月 5日(月曜日) 23:59",
                             "2026년 10월 5일, 월요일, 오후 11:59"})
        EXPECT_EQ(in_berlin(text), "2026-10-05T21:59:00Z") << text;
}

TEST(Instants, KnowMidnightAndNoon) {
    EXPECT_EQ(in_berlin("2026-01-05"), "2026-01-05T22:59:59Z");
    EXPECT_EQ(in_berlin("2026-01-05 UTC"), "2026-01-05T23:59:59Z");
    EXPECT_EQ(in_berlin("2026-01-05 24:00"), "2026-01-05T23:00:00Z");
    EXPECT_EQ(in_berlin("5 Jan 2026, 12:30 AM"), "2026-01-04T23:30:00Z");
    EXPECT_EQ(in_berlin("5 Jan 2026 12 pm"), "2026-01-05T11:00:00Z");
}

TEST(Instants, NeedAClearDayAndMonth) {
    EXPECT_EQ(in_berlin("13/01/2026 10:00"), "2026-01-13T09:00:00Z");
    EXPECT_EQ(in_berlin("1/13/2026 10:00"), "2026-01-13T09:00:00Z");
    EXPECT_EQ(in_berlin("02/02/2026 10:00"), "2026-02-02T09:00:00Z");
    EXPECT_EQ(in_berlin("mar, 6 oct 2026, 10:00"), "2026-10-06T08:00:00Z");
    EXPECT_EQ(in_berlin("czwartek, 5 listopada 2026, 10:00"), "2026-11-05T09:00:00Z");
    EXPECT_THAT(in_berlin("5 listopada 2026"), HasSubstr("2026-10-05 or 2026-11-05"));
    EXPECT_THAT(in_berlin("01/02/2026"),
                AllOf(HasSubstr("ambiguous"), HasSubstr("2026-01-02 or 2026-02-01")));
}

TEST(Instants, FollowDaylightSaving) {
    EXPECT_THAT(in_berlin("2026-03-29 02:30"), HasSubstr("skip that time"));
    EXPECT_EQ(in_berlin("2026-10-25 02:30"), "2026-10-25T00:30:00Z");
    EXPECT_EQ(in_berlin("2026-10-25 02:30 CET"), "2026-10-25T01:30:00Z");
    EXPECT_EQ(in_berlin("2026-04-04 America/Santiago"), "2026-04-05T03:59:59Z");
}

TEST(Instants, KeepTheirTimeOfDayOverAChangeOfTheClocks) {
    const Timestamp noon = parse_timestamp("2026-10-24 12:00", "Europe/Berlin");
    EXPECT_EQ(days_later(noon, 1, "Europe/Berlin") - noon, std::chrono::hours(25));
}

TEST(Instants, AreRefusedWithTheCause) {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"2026-02-29", "has no day 29"},
        {"2026-13-01", "no known form"},
        {"2026-10-05 25:00", "no time of day"},
        {"2026-10-05 12:60", "no time of day"},
        {"2026-10-05 13:00 PM", "no time of day"},
        {"2026-10-05-10", "no time of day"},
        {"2026-10-05 12:00 +15:00", "no offset from UTC"},
        {"2026-10-05 12:00 Europe/Berln", "not a time zone"},
        {"2026-10-05 12:00 BST", "not on BST"},
        {"Tuesday, 5 October 2026", "another weekday"},
        {"5 Octobre-ish 2026", "no known form"},
        {"46320.999", "count of days"},
        {"1 2 2026", "no known form"},
        {"10/25/26 23:59", "four digits"},
        {"", "write it like \"2026-10-05 23:59\""}};
    for (const auto& [text, cause] : cases) EXPECT_THAT(in_berlin(text), HasSubstr(cause));
}

TEST(Instants, AreWrittenSoThatTheyReadBack) {
    const Timestamp instant = parse_timestamp("2026-10-05T21:59Z", "UTC");
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"Europe/Berlin", "2026-10-05 23:59 CEST"},          {"America/New_York", "2026-10-05 17:59 EDT"},
        {"Europe/London", "2026-10-05 22:59 BST"},           {"Asia/Kathmandu", "2026-10-06 03:44 UTC+05:45"},
        {"America/Sao_Paulo", "2026-10-05 18:59 UTC-03:00"}, {"UTC", "2026-10-05 21:59 UTC"}};
    for (const auto& [zone, text] : cases) {
        EXPECT_EQ(format_timestamp(instant, zone), text);
        EXPECT_EQ(parse_timestamp(text, zone), instant);
    }
    EXPECT_EQ(format_timestamp(instant + std::chrono::seconds(7), "UTC"), "2026-10-05 21:59:07 UTC");
}

TEST(TimeZones, AreIanaNames) {
    for (const char* name : {"UTC", "Asia/Kolkata", "Etc/GMT+5"}) EXPECT_TRUE(is_time_zone(name)) << name;
    for (const char* name : {"", "BST", "Mars/Olympus", "Etc/Unknown", "GMT+2"})
        EXPECT_FALSE(is_time_zone(name)) << name;
    EXPECT_TRUE(is_time_zone(local_time_zone()));
    EXPECT_THROW(parse_timestamp("2026-10-05", "Berlin"), std::invalid_argument);
}

}  // namespace grader::testing

#include "base/timestamp.hpp"

#include <fmt/core.h>
#include <unicode/locid.h>
#include <unicode/timezone.h>
#include <unicode/tznames.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <stdexcept>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/written_time.hpp"

namespace grader {
namespace {

using std::chrono::seconds;
using std::chrono::sys_seconds;

class TimeZoneRules {
public:
    explicit TimeZoneRules(const std::string& name) : name_(name) {
        if (!is_time_zone(name)) {
            throw std::invalid_argument(
                in_quotes(name) + R"( is not a time zone; use a name such as "Europe/Berlin" or "UTC")");
        }
        UErrorCode status = U_ZERO_ERROR;
        icu::TimeZone::getCanonicalID(icu::UnicodeString::fromUTF8(name), id_, status);
        zone_.reset(icu::TimeZone::createTimeZone(id_));
    }

    const std::string& name() const { return name_; }

    seconds offset(sys_seconds instant) const {
        const auto [standard, saving] = offsets(instant);
        return seconds((standard + saving) / 1000);
    }

    /// Returns the instants at which this zone's local date and time equal `shown`. There are none or two
    /// around a daylight saving change, and otherwise one.
    std::set<sys_seconds> instants_showing(sys_seconds shown) const {
        std::set<sys_seconds> found;
        for (const int days : {-1, 0, 1}) {
            const seconds ahead = offset(shown + std::chrono::days(days));
            if (offset(shown - ahead) == ahead) found.insert(shown - ahead);
        }
        return found;
    }

    /// Returns an abbreviation like "CEST", or an empty string if the zone has none. ICU knows an
    /// abbreviation only in the English locales of the countries that use it, such as en_GB for "BST".
    std::string abbreviation(sys_seconds instant) const {
        UErrorCode status = U_ZERO_ERROR;
        std::array<char, 8> region{};
        icu::TimeZone::getRegion(id_, region.data(), region.size() - 1, status);
        const auto type = offsets(instant).second == 0 ? UTZNM_SHORT_STANDARD : UTZNM_SHORT_DAYLIGHT;
        std::string utf8;
        for (const char* country : std::array<const char*, 2>{region.data(), "GB"}) {
            status = U_ZERO_ERROR;
            const std::unique_ptr<icu::TimeZoneNames> names(
                icu::TimeZoneNames::createInstance(icu::Locale("en", country), status));
            icu::UnicodeString found;
            if (names) names->getDisplayName(id_, type, milliseconds(instant), found);
            if (found.isEmpty() == 0) return found.toUTF8String(utf8);
        }
        return utf8;
    }

private:
    static UDate milliseconds(sys_seconds instant) {
        return static_cast<UDate>(instant.time_since_epoch().count()) * 1000;
    }

    std::pair<std::int32_t, std::int32_t> offsets(sys_seconds instant) const {
        UErrorCode status = U_ZERO_ERROR;
        std::pair<std::int32_t, std::int32_t> both;
        zone_->getOffset(milliseconds(instant), 0, both.first, both.second, status);
        return both;
    }

    std::string name_;
    icu::UnicodeString id_;
    std::unique_ptr<icu::TimeZone> zone_;
};

/// Returns whether a word looks like "CEST". "UTC", "GMT" and "AM" are excluded, since parse_written_time
/// reads those.
bool is_zone_abbreviation(std::string_view word) {
    return word.size() >= 3 && word.size() <= 5 && word.ends_with('T') && word != "GMT" &&
           std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'Z'; });
}

sys_seconds resolve_instant(const WrittenTime& written, const TimeZoneRules& zone,
                            const std::string& abbreviation) {
    const sys_seconds shown = std::chrono::sys_days(written.date) + written.time.value_or(seconds(86399));
    if (written.offset) return shown - *written.offset;
    std::set<sys_seconds> instants = zone.instants_showing(shown);
    // A date alone means 23:59:59. Where daylight saving skips the hour from 23:00, the day ends at 22:59:59.
    if (instants.empty() && !written.time) instants = zone.instants_showing(shown - std::chrono::hours(1));
    if (instants.empty())
        throw std::invalid_argument("the clocks of " + zone.name() + " skip that time for daylight saving");
    if (!abbreviation.empty())
        std::erase_if(instants,
                      [&](sys_seconds instant) { return zone.abbreviation(instant) != abbreviation; });
    if (instants.empty()) {
        throw std::invalid_argument(fmt::format(
            "{} is not on {} then, and abbreviations differ between countries", zone.name(), abbreviation));
    }
    return written.time ? *instants.begin() : *instants.rbegin();
}

/// Takes a zone's name or abbreviation off the end of `text`, and reads the rest.
ParsedTime read_time_in_zone(std::string_view text, const TimeZoneRules& zone) {
    const std::size_t space = text.find_last_of(" [");
    std::string last(space == std::string_view::npos ? "" : text.substr(space + 1));
    if (last.ends_with(']') && text[space] == '[') last.pop_back();
    const bool is_abbreviation = is_zone_abbreviation(last);
    const bool is_name = !is_abbreviation && is_time_zone(last) && !last.starts_with("GMT");
    if (!is_name && contains(last, "/") && !is_digit(last.front()))
        throw std::invalid_argument(in_quotes(last) + " is not a time zone");
    const WrittenTime written = parse_written_time(is_abbreviation || is_name ? text.substr(0, space) : text);
    const TimeZoneRules own(is_name ? last : zone.name());
    const sys_seconds instant = resolve_instant(written, own, is_abbreviation ? last : "");
    return {instant, !written.time, is_abbreviation || is_name || written.offset,
            written.offset.value_or(own.offset(instant)) != zone.offset(instant),
            !written.has_seconds &&
                written.time.value_or(seconds(0)) % std::chrono::hours(1) == std::chrono::minutes(59)};
}

std::string clock_reading(sys_seconds shown, char separator, bool always_seconds) {
    const auto day = std::chrono::floor<std::chrono::days>(shown);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss time(shown - day);
    std::string text = fmt::format("{:04}-{:02}-{:02}{}{:02}:{:02}", static_cast<int>(date.year()),
                                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                                   separator, time.hours().count(), time.minutes().count());
    if (always_seconds || time.seconds().count() != 0) text += fmt::format(":{:02}", time.seconds().count());
    return text;
}

}  // namespace

std::string local_time_zone() {
    const std::unique_ptr<icu::TimeZone> zone(icu::TimeZone::detectHostTimeZone());
    icu::UnicodeString id;
    std::string name;
    zone->getID(id).toUTF8String(name);
    if (is_time_zone(name)) return name;
    // The zone has no IANA name, as when $TZ holds a POSIX rule, so a zone with the same offset is chosen.
    // The Etc names invert the sign: UTC+2 is "Etc/GMT-2".
    constexpr int hour = 3'600'000;
    name = fmt::format("Etc/GMT{:+}", -zone->getRawOffset() / hour);
    const bool is_whole_hours = zone->getRawOffset() != 0 && zone->getRawOffset() % hour == 0;
    return is_whole_hours && is_time_zone(name) ? name : "UTC";
}

bool is_time_zone(const std::string& name) {
    // ICU also has Java's three-letter names, in which "BST" is Bangladesh. Only IANA's are accepted.
    if (name.size() == 3 && !std::set<std::string>{"CET", "EET", "EST", "GMT", "HST", "MET", "MST", "PRC",
                                                   "ROC", "ROK", "UCT", "UTC", "WET"}
                                 .contains(name))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString canonical;
    UBool is_listed = 0;
    icu::TimeZone::getCanonicalID(icu::UnicodeString::fromUTF8(name), canonical, is_listed, status);
    return U_SUCCESS(status) != 0 && is_listed != 0 && canonical != u"Etc/Unknown";
}

ParsedTime parse_time(std::string_view text, const std::string& zone) {
    const TimeZoneRules rules(zone);
    try {
        return read_time_in_zone(trim(text), rules);
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format(
            R"(cannot read {} as a time: {}; write it like "2026-10-05 23:59" or "2026-10-05 23:59 +02:00")",
            in_quotes(text), error.what()));
    }
}

std::string format_timestamp(Timestamp time, const std::string& zone) {
    const sys_seconds instant = std::chrono::floor<seconds>(time);
    const TimeZoneRules rules(zone);
    const seconds ahead = rules.offset(instant);
    std::string name = rules.abbreviation(instant);
    if (name != "GMT" && !is_zone_abbreviation(name)) {
        const std::chrono::hh_mm_ss size(ahead);
        name = "UTC";
        if (ahead != seconds(0))
            name += fmt::format("{}{:02}:{:02}", size.is_negative() ? '-' : '+', size.hours().count(),
                                size.minutes().count());
    }
    return clock_reading(instant + ahead, ' ', false) + " " + name;
}

Timestamp days_later(Timestamp time, std::int64_t days, const std::string& zone) {
    const sys_seconds instant = std::chrono::floor<seconds>(time);
    const TimeZoneRules rules(zone);
    const std::set<sys_seconds> later =
        rules.instants_showing(instant + rules.offset(instant) + std::chrono::days(days));
    // The set is empty if daylight saving skips that time of day.
    return later.empty() ? time + std::chrono::days(days) : *later.begin() + (time - instant);
}

std::string iso_timestamp(Timestamp time) {
    return clock_reading(std::chrono::floor<seconds>(time), 'T', true) + "Z";
}

Timestamp current_time() {
    return std::chrono::floor<Timestamp::duration>(std::chrono::system_clock::now());
}

Timestamp from_unix_time(std::int64_t count) {
    constexpr std::int64_t end_of_year_9999 = 253'402'300'799;
    return Timestamp(seconds(std::clamp(count, -end_of_year_9999, end_of_year_9999)));
}

}  // namespace grader

#include "base/written_time.hpp"

#include <fmt/core.h>
#include <unicode/dtfmtsym.h>
#include <unicode/gregocal.h>
#include <unicode/smpdtfmt.h>
#include <unicode/tzfmt.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

namespace chrono = std::chrono;
using icu::UnicodeString;
using DatePatterns = std::vector<UnicodeString>;

/// Moodle and Brightspace write dates in the user's language. English comes first, as the most common.
constexpr std::string_view date_languages =
    "en en_GB de fr es pt it nl ru pl bg ca cs da de_AT el et fi he hr hu id ja ko lt lv nb ro sk sl sr sv "
    "tr "
    "uk zh zh_Hant";

void require_date_data(UErrorCode status) {
    if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU fails: ") + u_errorName(status));
}

std::string utf8_of_date_text(const UnicodeString& text) {
    std::string utf8;
    return text.toUTF8String(utf8);
}

/// Drops the punctuation that differs between otherwise equal forms, in a text or in a pattern.
UnicodeString without_commas(std::string text) {
    for (const char* mark : {",", "(", ")", "\u202F"}) text = replace_all(text, mark, " ");
    return UnicodeString::fromUTF8(join(split_words(text), " "));
}

/// Normalises the case and punctuation of a date or a weekday's name. Portuguese often shortens
/// "segunda-feira" to "segunda".
UnicodeString in_one_spelling(std::string_view text) {
    UnicodeString plain = without_commas(replace_all(without_accents(folded(text)), "-feira", ""));
    return plain.findAndReplace(u"'", u"’").findAndReplace(u"ʼ", u"’").findAndReplace(u"−", u"-");
}

/// Spells ICU's names of days or months as in_one_spelling() spells a date. `count` is a reference, because
/// the call that returns `first` sets it.
std::vector<UnicodeString> respelt(const UnicodeString* first, const std::int32_t& count) {
    std::vector<UnicodeString> names;
    for (const UnicodeString& name : std::span(first, static_cast<std::size_t>(count)))
        names.push_back(in_one_spelling(utf8_of_date_text(name)));
    return names;
}

/// Gives the fields as ICU's parser has set them. An ordinary calendar would turn 30 February into 2 March,
/// and ignore a weekday that contradicts the date.
class ParsedFields : public icu::GregorianCalendar {
public:
    explicit ParsedFields(UErrorCode& status)
        : GregorianCalendar(*icu::TimeZone::getGMT(), icu::Locale::getRoot(), status) {}

    bool has(UCalendarDateFields field) const { return isSet(field) != 0; }
    int operator[](UCalendarDateFields field) const { return internalGet(field, 0); }
};

/// Holds ICU's parser for one language, and the patterns of that language's dates.
struct DateLanguage {
    explicit DateLanguage(const std::string& name)
        : format(UnicodeString(), icu::Locale(name.c_str()), status) {
        // A number must not pass for a month's name, or "1 2 2026" would be accepted although it is
        // ambiguous.
        format.setBooleanAttribute(UDAT_PARSE_ALLOW_NUMERIC, 0, status);
        require_date_data(status);
        icu::DateFormatSymbols symbols(*format.getDateFormatSymbols());
        using Symbols = icu::DateFormatSymbols;
        std::int32_t count = 0;
        for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
            for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
                const auto weekdays = respelt(symbols.getWeekdays(count, context, width), count);
                symbols.setWeekdays(weekdays.data(), count, context, width);
                const auto months = respelt(symbols.getMonths(count, context, width), count);
                symbols.setMonths(months.data(), count, context, width);
            }
        }
        const auto halves_of_day = respelt(symbols.getAmPmStrings(count), count);
        symbols.setAmPmStrings(halves_of_day.data(), count);
        format.setDateFormatSymbols(symbols);

        for (const auto style : {icu::DateFormat::kFull, icu::DateFormat::kLong}) {
            const std::unique_ptr<icu::DateFormat> own(
                icu::DateFormat::createDateInstance(style, name.c_str()));
            UnicodeString pattern;
            dynamic_cast<icu::SimpleDateFormat&>(*own).toPattern(pattern);
            // With a single "y", ICU would guess the century of a year like "26".
            patterns.push_back(without_commas(replace_all(utf8_of_date_text(pattern), "y", "yyyy")));
        }
        // Moodle's language packs mostly keep the English order. "LLLL" is a month in the nominative case.
        DatePatterns orders = {u"d MMMM yyyy",  u"d. MMMM yyyy",     u"d LLLL yyyy",
                               u"d. LLLL yyyy", u"d 'de' LLLL yyyy", u"yyyy MMMM d"};
        if (name == "fr") orders.emplace_back(u"d'er' MMMM yyyy");
        if (name.starts_with("en")) {
            orders.insert(orders.end(), {u"MMMM d yyyy", u"d-MMMM-yyyy", u"d/MMMM/yyyy", u"yyyy-MMMM-d"});
            for (const UnicodeString day : {u"d'st'", u"d'nd'", u"d'rd'", u"d'th'"})
                orders.insert(orders.end(),
                              {u"MMMM " + day + u" yyyy", day + u" MMMM yyyy", day + u" 'of' MMMM yyyy"});
        }
        for (const UnicodeString& order : orders) patterns.insert(patterns.end(), {order, u"EEEE " + order});
    }

    UErrorCode status = U_ZERO_ERROR;
    icu::SimpleDateFormat format;
    DatePatterns patterns;
};

/// Tries every known pattern on a text, and accepts the text only if all that fit give the same date.
class DateReader {
public:
    DateReader()
        : fields_(status_), zones_(icu::TimeZoneFormat::createInstance(icu::Locale::getRoot(), status_)) {
        require_date_data(status_);
    }

    WrittenTime read(const UnicodeString& text) {
        static const DatePatterns numeric = {u"yyyy-M-d", u"yyyy/M/d", u"yyyy.M.d", u"yyyy.M.d.",
                                             u"yyyyMMdd", u"d.M.yyyy", u"d/M/yyyy", u"M/d/yyyy",
                                             u"d-M-yyyy", u"M-d-yyyy"};
        readings_.clear();
        cause_ = "it is in no known form, or its year does not have four digits";
        try_patterns(text, language("en"), numeric);
        // A match in English, or one with a weekday, ends the search. A month's name alone may be ambiguous:
        // "listopad" is October in Croatian and November in Polish.
        bool is_settled = !readings_.empty();
        for (const std::string& name : split_words(date_languages)) {
            if (is_settled) break;
            DateLanguage& next = language(name);
            is_settled = try_patterns(text, next, next.patterns) || (name == "en" && !readings_.empty());
        }
        if (readings_.empty()) throw std::invalid_argument(cause_);
        if (readings_.size() == 1) return readings_.begin()->second;
        throw std::invalid_argument(fmt::format("it is ambiguous, and may be {} or {}",
                                                readings_.begin()->first, readings_.rbegin()->first));
    }

private:
    DateLanguage& language(const std::string& name) {
        return languages_.try_emplace(name, name).first->second;
    }

    /// Parses a prefix of `text` into `fields_`. Returns the rest, or nothing if the pattern does not fit.
    std::optional<UnicodeString> parse(const UnicodeString& text, DateLanguage& in,
                                       const UnicodeString& pattern) {
        in.format.applyPattern(pattern);
        fields_.clear();
        icu::ParsePosition end;
        in.format.parse(text, fields_, end);
        if (end.getIndex() == 0) return std::nullopt;
        return UnicodeString(text, end.getIndex()).trim();
    }

    /// Adds each possible date to `readings_`. Returns whether a weekday in the text matched one of those
    /// dates.
    bool try_patterns(const UnicodeString& text, DateLanguage& in, const DatePatterns& patterns) {
        bool is_confirmed = false;
        for (const UnicodeString& pattern : patterns) {
            const std::optional<UnicodeString> rest = parse(text, in, pattern);
            const int year = fields_[UCAL_YEAR];
            const int month = fields_[UCAL_MONTH] + 1;
            const int day = fields_[UCAL_DATE];
            const int weekday = fields_[UCAL_DAY_OF_WEEK];
            if (!rest || year < 1000 || year > 9999 || month < 1 || month > 12) continue;
            WrittenTime written{chrono::year(year) / month / day};
            if (!read_time_of_day(*rest, in, written)) continue;
            if (!written.date.ok()) {
                cause_ = fmt::format("{}-{:02} has no day {}", year, month, day);
            } else if (weekday != 0 && chrono::weekday(written.date) !=
                                           chrono::weekday(static_cast<unsigned>(weekday - UCAL_SUNDAY))) {
                cause_ = "that date falls on another weekday";
            } else {
                readings_.emplace(fmt::format("{}-{:02}-{:02}", year, month, day), written);
                is_confirmed = is_confirmed || weekday != 0;
            }
        }
        return is_confirmed;
    }

    /// Reads what follows the date into `written`. Returns false unless all of `text` is understood.
    bool read_time_of_day(UnicodeString text, DateLanguage& in, WrittenTime& written) {
        static const DatePatterns patterns = {
            u"H:mm",    u"H:mm:ss",   u"H:mm:ss.S", u"H:mm a",     u"H:mm:ss a",   u"H a",
            u"a H:mm",  u"a H:mm:ss", u"H'h'mm",    u"HH.mm",      u"H:mm 'uhr'",  u"H:mm 'h'",
            u"'t'HHmm", u"'t'HHmmss", u"'t'H:mm",   u"'t'H:mm:ss", u"'t'H:mm:ss.S"};
        if (read_offset(text, written)) return true;
        for (const char16_t* word :
             {u"at ", u"a las ", u"a ", u"um ", u"as ", u"alle ", u"om ", u"kl. ", u"klo ", u"в "}) {
            if (text.startsWith(word) != 0) text.remove(0, UnicodeString(word).length());
        }
        text.findAndReplace(u". m.", u"m").findAndReplace(u".m.", u"m");
        for (DateLanguage* words : {&language("en"), &in}) {
            for (const UnicodeString& pattern : patterns) {
                const std::optional<UnicodeString> rest = parse(text, *words, pattern);
                if (!rest) continue;
                int hour = fields_[UCAL_HOUR_OF_DAY];
                const auto is_out_of_range = [&](UCalendarDateFields field) {
                    return fields_[field] < 0 || fields_[field] > 59;
                };
                if (is_out_of_range(UCAL_MINUTE) || is_out_of_range(UCAL_SECOND) ||
                    (fields_.has(UCAL_AM_PM) && hour > 12))
                    continue;
                if (fields_.has(UCAL_AM_PM)) hour = hour % 12 + (fields_[UCAL_AM_PM] == UCAL_PM ? 12 : 0);
                written.time =
                    chrono::seconds(3600 * hour + 60 * fields_[UCAL_MINUTE] + fields_[UCAL_SECOND]);
                written.has_seconds = fields_.has(UCAL_SECOND);
                if (written.time <= chrono::hours(24) && read_offset(*rest, written)) return true;
            }
        }
        cause_ = "what follows the date is no time of day, or no offset from UTC";
        return false;
    }

    /// Accepts an empty text, "UTC" or "GMT+1". A bare "Z" or "-05" must follow a time of day, since after a
    /// date "-05" could be an hour.
    bool read_offset(UnicodeString text, WrittenTime& written) const {
        if (text.findAndReplace(u" ", u"").isEmpty() != 0) return true;
        const bool names_utc = text.startsWith(u"utc") != 0 || text.startsWith(u"gmt") != 0;
        if (names_utc) text.replace(0, 3, text.length() == 3 ? u"z" : u"");
        if (!names_utc && !written.time) return false;
        icu::ParsePosition end;
        const std::int32_t offset = zones_->parseOffsetISO8601(text, end);
        if (end.getIndex() != text.length() || chrono::abs(chrono::milliseconds(offset)) > chrono::hours(14))
            return false;
        written.offset = chrono::seconds(offset / 1000);
        return true;
    }

    UErrorCode status_ = U_ZERO_ERROR;
    ParsedFields fields_;
    std::unique_ptr<icu::TimeZoneFormat> zones_;
    /// A language is loaded when a text first needs it, so English dates load no other.
    std::map<std::string, DateLanguage> languages_;
    /// The key is the date in ISO 8601.
    std::map<std::string, WrittenTime> readings_;
    /// This says why the text is refused if `readings_` stays empty.
    std::string cause_;
};

}  // namespace

WrittenTime parse_written_time(std::string_view text) {
    constexpr std::size_t longest = 200;
    if (text.size() > longest) throw std::invalid_argument("it is too long");
    if (std::min(text.find_first_not_of("0123456789"), text.size()) == std::string_view("46300").size())
        throw std::invalid_argument("it looks like a spreadsheet's count of days");
    // ICU's parsers are costly to make and keep state, so all threads take turns with one set.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    static DateReader reader;
    // Results are memoised, because the date in a downloaded file's name is parsed several times, and trying
    // all patterns takes about 0.2 ms.
    constexpr std::size_t max_remembered = 20'000;
    static std::map<std::string, WrittenTime, std::less<>> remembered;
    if (const auto found = remembered.find(text); found != remembered.end()) return found->second;
    if (remembered.size() == max_remembered) remembered.clear();
    return remembered.emplace(text, reader.read(in_one_spelling(text))).first->second;
}

}  // namespace grader

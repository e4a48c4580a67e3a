#include "store/stored_form.hpp"

#include <boost/describe.hpp>
#include <boost/json.hpp>
#include <boost/mp11/algorithm.hpp>

#include "contest/state.hpp"
#include "store/shelf.hpp"

namespace grader {

// These names are stored. Renaming one needs a migration.
BOOST_DESCRIBE_ENUM(Scoring, icpc, ioi)
BOOST_DESCRIBE_ENUM(Role, guest, team, staff, judge, admin)
BOOST_DESCRIBE_ENUM(RejudgeState, open, applied, cancelled)
BOOST_DESCRIBE_ENUM(Verdict, AC, WA, TLE, MLE, OLE, RTE, CE, JE)
BOOST_DESCRIBE_ENUM(Aggregation, pass_fail, sum, min, legacy)
BOOST_DESCRIBE_ENUM(Protocol, icpc, testlib)

BOOST_DESCRIBE_STRUCT(ContestSettings, (),
                      (id, name, formal_name, scoring, penalty, time_zone, languages, allows_registration,
                       allows_trials, allows_practice))
BOOST_DESCRIBE_STRUCT(Pause, (), (from, to))
BOOST_DESCRIBE_STRUCT(Outage, (), (from, to, is_acknowledged))
BOOST_DESCRIBE_STRUCT(Lengths, (), (duration, freeze_duration))
BOOST_DESCRIBE_STRUCT(Schedule, (),
                      (start, duration, freeze_duration, pauses, thawed, finalised, held_countdown,
                       planned_freeze, previous, outages))
BOOST_DESCRIBE_STRUCT(ContestProblem, (),
                      (id, label, name, ordinal, color, rgb, max_score, package, previous_package,
                       is_withdrawn))
BOOST_DESCRIBE_STRUCT(TeamGroup, (), (id, name))
BOOST_DESCRIBE_STRUCT(Organization, (), (id, name))
BOOST_DESCRIBE_STRUCT(Team, (), (id, name, label, organization_id, group_ids, is_hidden, is_disqualified))
BOOST_DESCRIBE_STRUCT(Account, (), (id, username, role, team_id))
BOOST_DESCRIBE_STRUCT(ContestSubmission, (),
                      (id, team_id, problem_id, language, entry_point, time, contest_time, is_practice,
                       judging_id, request_key))
BOOST_DESCRIBE_STRUCT(ScorePart, (), (name, score, worth))
BOOST_DESCRIBE_STRUCT(Outcome, (), (verdict, passed_all, score, parts, longest_time))
BOOST_DESCRIBE_STRUCT(Judging, (),
                      (id, submission_id, rejudge_id, asked, ended, outcome, override_reason, package,
                       replaced_id, original_id))
BOOST_DESCRIBE_STRUCT(Rejudge, (), (id, time, description, state, is_taken_back))
BOOST_DESCRIBE_STRUCT(Clarification, (),
                      (id, time, contest_time, from_team_id, to_team_id, reply_to_id, problem_id, text,
                       is_answered))
BOOST_DESCRIBE_STRUCT(Balloon, (), (id, time))
BOOST_DESCRIBE_STRUCT(Credential, (), (id, password_hash, is_one_time))
BOOST_DESCRIBE_STRUCT(Session, (), (id, account_id, time))
BOOST_DESCRIBE_STRUCT(Import, (), (id, value))

BOOST_DESCRIBE_STRUCT(TextSpan, (), (start, length))
BOOST_DESCRIBE_STRUCT(Excerpt, (), (title, text, mark))
BOOST_DESCRIBE_STRUCT(TestResult, (),
                      (index, name, verdict, cpu, wall, memory, cached, measurements, message, excerpts,
                       score, transcript, was_idle, judge_message, was_disturbed, output))
BOOST_DESCRIBE_STRUCT(GroupResult, (), (name, verdict, score))
BOOST_DESCRIBE_STRUCT(Fault, (), (test, kind, file, line, source_line, details))
BOOST_DESCRIBE_STRUCT(Judgement, (),
                      (verdict, language, language_missing, message, score, tests, groups, fault,
                       was_disturbed))

BOOST_DESCRIBE_STRUCT(File, (), (name, executable, content))
BOOST_DESCRIBE_STRUCT(Submission, (), (name, files, language, entry_point, own_file))
BOOST_DESCRIBE_STRUCT(ToolLimits, (), (time, memory, output))
BOOST_DESCRIBE_STRUCT(Limits, (), (time, memory, output, code, compilation, validation))
BOOST_DESCRIBE_STRUCT(TestCase, (),
                      (name, group, input, answer, arguments, output_validator_arguments,
                       input_validator_arguments, files, max_score, full_marks, is_static, is_sample))
BOOST_DESCRIBE_STRUCT(LegacyGrading, (),
                      (breaks_on_reject, is_custom, flags, accept_score, reject_score, min_score))
BOOST_DESCRIBE_STRUCT(TestGroup, (), (name, parent, aggregation, max_score, required, legacy))
BOOST_DESCRIBE_STRUCT(Problem, (),
                      (name, limits, is_scored, allows_file_writing, tests, groups, protocol, checkers,
                       interactor, static_validator, custom_grader, most_passes, takes_answers, input_file,
                       output_file, languages, included))
BOOST_DESCRIBE_STRUCT(Attachment, (), (name, digest, size))
BOOST_DESCRIBE_STRUCT(ShelvedStatement, (), (markup, has_formulas, has_pdf))
BOOST_DESCRIBE_STRUCT(ShelvedProblem, (), (version, problem, title, statement, attachments, samples))

namespace {

namespace json = boost::json;
namespace describe = boost::describe;

template <class Value>
using MembersOf = describe::describe_members<Value, describe::mod_public>;
template <class Value>
concept Described = describe::has_describe_members<Value>::value;
template <class Value>
concept Keyed = requires { typename Value::mapped_type; };
template <class Value>
concept Counted = requires(Value value) {
    typename Value::period;
    value.count();
};

/// Lets the compiler check that a list above has every member, by counting what the struct can be made from.
struct AnyMember {
    template <class Value>
    operator Value() const;
};

template <class Value, class... Members>
constexpr bool takes_more_than(boost::mp11::mp_list<Members...> /*members*/) {
    return requires { Value{(std::declval<Members*>(), AnyMember())..., {}}; };
}

template <class Value>
json::value write_form(const Value& value) {
    if constexpr (Described<Value>) {
        static_assert(
            !takes_more_than<Value>(boost::mp11::mp_rename<MembersOf<Value>, boost::mp11::mp_list>()));
        json::object fields;
        boost::mp11::mp_for_each<MembersOf<Value>>(
            [&](auto member) { fields[member.name] = write_form(value.*member.pointer); });
        return fields;
    } else if constexpr (std::is_enum_v<Value>) {
        return describe::enum_to_string(value, "");
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return json::value(value);
    } else if constexpr (std::is_convertible_v<Value, std::string>) {
        return json::string(std::string(value));
    } else if constexpr (std::is_same_v<Value, DataFile>) {
        return write_form(value.path());
    } else if constexpr (std::is_same_v<Value, Rational>) {
        return write_form(value.exact_text());
    } else if constexpr (std::is_same_v<Value, Moment>) {
        return write_form(value.time_since_epoch());
    } else if constexpr (Counted<Value>) {
        return write_form(value.count());
    } else if constexpr (wire::Optional<Value>) {
        return value ? write_form(*value) : json::value();
    } else if constexpr (Keyed<Value>) {
        json::object fields;
        for (const auto& [key, item] : value) fields[key] = write_form(item);
        return fields;
    } else {
        json::array items;
        for (const auto& item : value) items.push_back(write_form(item));
        return items;
    }
}

template <class Value>
Value read_plain_form(const json::value& form) {
    if constexpr (std::is_enum_v<Value>) {
        Value value{};
        if (describe::enum_from_string(form.as_string().c_str(), value)) return value;
        throw std::runtime_error("unknown stored value " + json::serialize(form));
    } else if constexpr (std::is_same_v<Value, bool>) {
        // SQLite gives it as a number.
        return form.is_bool() ? form.get_bool() : form.as_int64() != 0;
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return form.to_number<Value>();
    } else if constexpr (std::is_same_v<Value, Rational>) {
        return Rational::from_exact_text(std::string(form.as_string()));
    } else if constexpr (std::is_same_v<Value, Moment>) {
        return Moment(Span(form.as_int64()));
    } else if constexpr (Counted<Value>) {
        return Value(form.as_int64());
    } else {
        return Value(std::string(form.as_string()));
    }
}

template <class Value>
Value read_form(const json::value& form) {
    Value value{};
    if constexpr (Described<Value>) {
        boost::mp11::mp_for_each<MembersOf<Value>>([&](auto member) {
            auto& place = value.*member.pointer;
            if (const json::value* field = form.as_object().if_contains(member.name))
                place = read_form<std::remove_reference_t<decltype(place)>>(*field);
        });
    } else if constexpr (wire::Optional<Value>) {
        if (!form.is_null()) value = read_form<typename Value::value_type>(form);
    } else if constexpr (Keyed<Value>) {
        for (const auto& field : form.as_object())
            value[std::string(field.key())] = read_form<typename Value::mapped_type>(field.value());
    } else if constexpr (requires { value.emplace_back(); }) {
        for (const json::value& item : form.as_array())
            value.push_back(read_form<typename Value::value_type>(item));
    } else {
        value = read_plain_form<Value>(form);
    }
    return value;
}

}  // namespace

template <class Value>
json::value stored_form(const Value& value) {
    return write_form(value);
}

template <class Value>
Value from_stored_form(const json::value& form) {
    return read_form<Value>(form);
}

json::value parse_stored(std::string_view text) {
    json::parse_options options;
    options.allow_invalid_utf8 = true;
    return json::parse(text, {}, options);
}

#define GRADER_STORED(Value)                        \
    template json::value stored_form(const Value&); \
    template Value from_stored_form(const json::value&);

GRADER_STORED(ContestSettings)
GRADER_STORED(Schedule)
GRADER_STORED(ContestProblem)
GRADER_STORED(TeamGroup)
GRADER_STORED(Organization)
GRADER_STORED(Team)
GRADER_STORED(Account)
GRADER_STORED(ContestSubmission)
GRADER_STORED(Judging)
GRADER_STORED(Rejudge)
GRADER_STORED(Clarification)
GRADER_STORED(Balloon)
GRADER_STORED(Credential)
GRADER_STORED(Session)
GRADER_STORED(Import)
GRADER_STORED(Judgement)
GRADER_STORED(Submission)
GRADER_STORED(ShelvedProblem)

}  // namespace grader

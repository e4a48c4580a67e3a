#include "jobs/nats/envelope.hpp"

#include "base/stored_form.hpp"

namespace grader::jobs::nats {

Envelope Envelope::open(std::string_view message) {
    const std::size_t end = message.find('\n');
    try {
        return {parse_stored(message.substr(0, end)).as_object(),
                std::string(end == std::string_view::npos ? "" : message.substr(end + 1))};
    } catch (const std::exception&) {
        return {};
    }
}

std::string Envelope::sealed() const {
    return json::serialize(head) + "\n" + bytes;
}

std::string Envelope::text(std::string_view name) const {
    const json::value* value = head.if_contains(name);
    return value != nullptr && value->is_string() ? std::string(value->get_string()) : "";
}

std::uint64_t Envelope::number(std::string_view name) const {
    const json::value* value = head.if_contains(name);
    boost::system::error_code error;
    const std::uint64_t read = value != nullptr ? value->to_number<std::uint64_t>(error) : 0;
    return error ? 0 : read;
}

bool Envelope::flag(std::string_view name) const {
    const json::value* value = head.if_contains(name);
    return value != nullptr && *value == true;
}

Envelope Envelope::part(std::string_view name) const {
    const json::value* value = head.if_contains(name);
    return value != nullptr && value->is_object() ? Envelope{value->get_object()} : Envelope();
}

}  // namespace grader::jobs::nats

#include <fcntl.h>

#include <boost/json/parse.hpp>

#include "base/json.hpp"
#include "base/timestamp.hpp"
#include "course/gradescope/gradescope.hpp"

namespace grader::course {
namespace {

std::string text_at(const json::value& document, std::string_view pointer) {
    boost::system::error_code error;
    const json::value* found = document.find_pointer(pointer, error);
    return found != nullptr && found->is_string() ? std::string(found->get_string()) : "";
}

}  // namespace

Roster gradescope_roster(const fs::path& submission) {
    const fs::path path = (fs::absolute(submission) / "../submission_metadata.json").lexically_normal();
    boost::system::error_code error;
    const json::value metadata = json::parse(try_read(AT_FDCWD, path).value_or("{}"), error);
    if (error) throw InputError(path, "is not JSON: " + error.message());
    Person person{"", text_at(metadata, "/users/0/name"), {}, text_at(metadata, "/created_at")};
    // A group's hand-in gets the overrides of all its members, and the longest of their extensions.
    for (std::size_t index = 0;; ++index) {
        const std::string user = "/users/" + std::to_string(index);
        if (text_at(metadata, user + "/email").empty()) break;
        for (const char* key : {"/sid", "/email"}) person.aliases.push_back(text_at(metadata, user + key));
        // An extension that was granted on Gradescope shows as a due date of the user's own.
        const std::string due = text_at(metadata, user + "/assignment/due_date");
        if (due.empty() || due == text_at(metadata, "/assignment/due_date")) continue;
        if (person.extension.empty() ||
            parse_timestamp(due, "UTC") > parse_timestamp(person.extension, "UTC"))
            person.extension = due;
    }
    std::erase(person.aliases, "");
    person.id = person.aliases.empty() ? "student" : person.aliases.front();
    return {path, Platform::none, {person}};
}

}  // namespace grader::course

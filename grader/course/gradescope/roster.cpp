#include <fcntl.h>

#include <boost/json/parse.hpp>

#include "base/json.hpp"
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
    // What holds for one member of a group holds for its hand-in.
    for (std::size_t user = 0; !text_at(metadata, "/users/" + std::to_string(user) + "/email").empty();
         ++user) {
        for (const char* key : {"/sid", "/email"})
            person.aliases.push_back(text_at(metadata, "/users/" + std::to_string(user) + key));
    }
    std::erase(person.aliases, "");
    person.id = person.aliases.empty() ? "student" : person.aliases.front();
    return {path, Platform::none, {person}};
}

}  // namespace grader::course

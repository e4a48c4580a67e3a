#include "course/roster/headings.hpp"

#include <map>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::course {

std::string heading_key(std::string_view text) {
    constexpr std::size_t longest_heading = 1000;
    return text.size() > longest_heading ? "" : join(plain_words(text), "");
}

Heading heading_of(std::string_view text) {
    static const std::map<std::string, Heading> known = [] {
        const std::map<Heading, const char*> spellings = {
            {Heading::id,
             "id identifier studentid studentidnumber studentnumber studentno idnumber idno sid rollnumber "
             "rollno "
             "matriculationnumber registrationnumber candidatenumber matrikelnummer matrikelnr matrnr "
             "matricula "
             "matricule matricola numeroetudiant studentnummer 学号 學號 学籍番号 학번"},
            {Heading::system_id, "userid uid sisid sisuserid integrationid orgdefinedid"},
            {Heading::login, "login loginid loginname sisloginid username user netid benutzername логин"},
            {Heading::email,
             "email emailaddress mail studentemail emailadresse courriel adressedecourriel correo "
             "correoelectronico direcciondecorreo"},
            {Heading::github,
             "github githubname githubusername githublogin githubhandle gitlab gitlabusername"},
            {Heading::alias, "alias"},
            {Heading::student, "student students"},
            {Heading::full_name,
             "fullname studentname displayname sortablename lastnamefirstname vollständigername nomcomplet "
             "nombrecompleto nomecompleto фио 姓名 氏名 성명"},
            {Heading::name, "name names nom nombre nome naam 名前 이름"},
            {Heading::given_name,
             "firstname firstnames first givenname givennames forename vorname prenom voornaam имя"},
            {Heading::surname,
             "lastname last surname familyname nachname familienname nomdefamille apellido apellidos cognome "
             "sobrenome achternaam фамилия"},
            {Heading::submitted,
             "submitted submittedat submittedon submissiontime submissiondate submissiontimestamp "
             "timesubmitted "
             "datesubmitted handedin timestamp lastmodifiedsubmission"},
            {Heading::group, "group groupname team teamname gruppe groupe grupo gruppo groep группа"}};
        std::map<std::string, Heading> all;
        for (const auto& [heading, words] : spellings) {
            for (const std::string& word : plain_words(words)) all.emplace(word, heading);
        }
        return all;
    }();
    // The column "Student #" holds numbers, whereas "Student" holds names.
    const auto found = known.find(heading_key(text) + (trim(text).ends_with('#') ? "number" : ""));
    return found == known.end() ? Heading::unknown : found->second;
}

Column column_with_key(std::span<const std::string> header, std::string_view key) {
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (heading_key(header[column]) == key) return column;
    }
    return std::nullopt;
}

}  // namespace grader::course

#include "cli/client/login.hpp"

#include <boost/json/parse.hpp>

#include "base/base.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "cli/client/answers.hpp"

namespace grader::cli::client {
namespace {

/// A login file of version 1 has no token, and can still be read.
constexpr int login_version = 2;

}  // namespace

std::string server_url(const std::string& typed) {
    const std::optional<Url> url = parse_url(trim(typed), "http");
    if (!url || (url->scheme != "http" && url->scheme != "https"))
        throw InputError("--url", "is not the address of a contest or a site",
                         "write it like http://192.168.1.10:8080");
    if (!url->user.empty()) throw InputError("--url", "holds a username", "give that as --user");
    // Students paste the address of their assignment's page.
    std::string path = url->path;
    if (contains(path, "/assignments/")) path = path.substr(0, path.rfind("/courses/"));
    if (path.ends_with("/api")) path.resize(path.size() - 4);
    return url->scheme + "://" + url->bracketed_host() + (url->port ? ":" + std::to_string(*url->port) : "") +
           path;
}

fs::path login_file() {
    const std::optional<fs::path> folder = xdg_folder("XDG_CONFIG_HOME", ".config");
    return folder ? *folder / "submit.json" : fs::path();
}

Login remembered_login() {
    const fs::path path = login_file();
    if (std::error_code absent; !fs::exists(path, absent)) return {};
    boost::system::error_code error;
    const json::value stored = json::parse(decode_unicode(read_file(path)), error);
    if (const json::value version = field_of(stored, "version"); version != 1 && version != login_version)
        throw InputError(path, "is damaged, or from a newer grader", R"(run "grader submit --forget")");
    return {text_of(stored, "url"), text_of(stored, "user"),    text_of(stored, "password"),
            text_of(stored, "ca"),  text_of(stored, "contest"), text_of(stored, "token")};
}

void remember(const Login& login) {
    if (login_file().empty()) throw std::runtime_error("$HOME is not set");
    json::object stored{{"version", login_version},
                        {"url", json_text(login.url)},
                        {"user", json_text(login.user)},
                        {"ca", json_text(login.authority)},
                        {"contest", json_text(login.contest)}};
    if (!login.password.empty()) stored["password"] = json_text(login.password);
    if (!login.token.empty()) stored["token"] = json_text(login.token);
    write_file_atomically(login_file(), json_line(stored), 0600);
}

}  // namespace grader::cli::client

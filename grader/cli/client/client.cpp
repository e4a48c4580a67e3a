#include "cli/client/client.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <thread>

#include "base/base64.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "base/secrets.hpp"
#include "base/url.hpp"
#include "base/zip_writer.hpp"
#include "cli/client/web_request.hpp"
#include "server/http/forms.hpp"

namespace grader::cli::client {
namespace {

constexpr int max_tries_to_send = 10;

json::value content_of(const WebAnswer& answer, const Login& login) {
    boost::system::error_code error;
    json::value content = json::parse(answer.body, error);
    if (answer.status / 100 == 2 && !error) return content;
    const std::string message = printable_line(text_of(content, "message"));
    if (answer.status == 401)
        throw InputError(login.url,
                         login.password.empty()
                             ? "has logged " + in_quotes(login.user) + " out"
                             : "does not know " + in_quotes(login.user) + " with that password",
                         "give --user again, to type the password anew");
    if (answer.status >= 500)
        throw ConnectionError(message.empty() ? fmt::format("it answers {}", answer.status) : message);
    if (!message.empty()) throw InputError("", message);
    if (!answer.location.empty())
        throw InputError(login.url, "has moved to " + in_quotes(answer.location),
                         "give the new address as --url");
    throw InputError(login.url, fmt::format("has no Contest API (it answers {})", answer.status),
                     "give the address of the site's or the contest's first page as --url");
}

std::vector<NamedObject> listed_in(const json::value& list) {
    std::vector<NamedObject> all;
    for (const json::value& item : items_of(list)) {
        NamedObject& one =
            all.emplace_back(NamedObject{text_of(item, "id"), text_of(item, "name"), text_of(item, "label")});
        for (const json::value& ending : items_of(field_of(item, "extensions"))) {
            if (ending.is_string()) one.extensions.emplace_back(ending.get_string());
        }
    }
    return all;
}

}  // namespace

ApiClient::ApiClient(Login login)
    : login_(std::move(login)), is_grader_(text_of(field_of(get(""), "provider"), "name") == "grader") {}

json::value ApiClient::get(const std::string& path) const {
    return content_of(web_request(login_, "GET", login_.url + "/api/" + path), login_);
}

json::value ApiClient::get_if_there(const std::string& path) const {
    const WebAnswer answer = web_request(login_, "GET", login_.url + "/api/" + path);
    return answer.status == 403 || answer.status == 404 ? json::value() : content_of(answer, login_);
}

std::string ApiClient::new_token() const {
    return text_of(content_of(web_request(login_, "POST", login_.url + "/api/token", "{}"), login_), "token");
}

std::string ApiClient::send(const std::string& path, const json::object& posted) const {
    const server::http::Fields headers = {{"Content-Type", "application/json"},
                                          {"Idempotency-Key", grader::new_token()}};
    for (int tries = 1;; ++tries) {
        try {
            return text_of(content_of(web_request(login_, "POST", login_.url + "/api/" + path,
                                                  json_line(posted), headers),
                                      login_),
                           "id");
        } catch (const ConnectionError& fault) {
            if (!is_grader_ || tries == max_tries_to_send)
                throw ConnectionError(fmt::format("{}; see in the browser whether it arrived", fault.what()));
            std::this_thread::sleep_for(std::chrono::seconds(1));
        }
    }
}

bool await_result(std::chrono::seconds patience, const std::function<bool()>& has_result) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    for (auto waited = 0ms; waited < patience;
         waited = std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start)) {
        // The polling interval grows, so that many teams who wait on a long queue add little to the server's
        // load.
        std::this_thread::sleep_for(std::clamp(waited / 5, 100ms, 3000ms));
        try {
            if (has_result()) return true;
        } catch (const ConnectionError&) {
            continue;
        } catch (const InputError& refusal) {
            // An error here would look as if the submission had been refused, so it is only a warning.
            log::warning(refusal.what());
            break;
        }
    }
    return false;
}

ContestClient::ContestClient(const ApiClient& api) : api_(api) {
    const std::vector<NamedObject> contests = listed_in(api.get("contests"));
    const std::string& wanted = api.login().contest;
    contest_ = "contests/" +
               percent_encoded(contests.size() == 1 && wanted.empty()
                                   ? contests.front().id
                                   : listed_as(contests, wanted, "--contest").id) +
               "/";
}

std::vector<NamedObject> ContestClient::problems() const {
    std::vector<NamedObject> problems = listed_in(api_.get(contest_ + "problems"));
    if (problems.empty()) throw InputError("", "the contest has not started, so nothing was sent");
    return problems;
}

std::vector<NamedObject> ContestClient::languages() const {
    return listed_in(api_.get(contest_ + "languages"));
}

std::string ContestClient::submit(const SubmissionRequest& sending) const {
    ZipWriter zip;
    for (const File& file : sending.files) zip.add(file.name, file.content, false);
    json::object posted{{"problem_id", sending.problem_id},
                        {"language_id", sending.language_id},
                        {"files", json::array(1, json::object{{"data", base64(zip.finish().view())}})}};
    if (!sending.entry_point.empty()) posted["entry_point"] = json_text(sending.entry_point);
    return api_.send(contest_ + "submissions", posted);
}

std::optional<RemoteVerdict> ContestClient::verdict_of(const std::string& submission_id) const {
    const std::string id = percent_encoded(submission_id);
    for (const json::value& judgement : items_of(api_.get(contest_ + "judgements?submission_id=" + id))) {
        // In a contest with scores, "judgement_type_id" and "score" describe the team's best result on the
        // problem, so grader's server adds the submission's own result as "submission_verdict" and
        // "submission_score".
        const bool has_own_result = api_.is_grader() && !text_of(judgement, "submission_verdict").empty();
        const std::string code =
            text_of(judgement, has_own_result ? "submission_verdict" : "judgement_type_id");
        if (text_of(judgement, "submission_id") != submission_id || code.empty() ||
            field_of(judgement, "current") == false)
            continue;
        const json::value type = api_.get(contest_ + "judgement-types/" + percent_encoded(code));
        return RemoteVerdict{
            code, text_of(type, "name"), field_of(type, "solved") == true,
            field_of(judgement, has_own_result ? "submission_score" : "score"),
            api_.is_grader() && code == "CE"
                ? text_of(api_.get(contest_ + "submissions/" + id + "/compile-errors"), "text")
                : ""};
    }
    return std::nullopt;
}

bool token_works(Login login) {
    login.password.clear();
    return !login.token.empty() && web_request(login, "GET", login.url + "/api/").status != 401;
}

void revoke_token(Login login) {
    login.password.clear();
    const WebAnswer answer = web_request(login, "DELETE", login.url + "/api/token");
    // A 401 says that the token has been revoked already.
    if (answer.status != 204 && answer.status != 401)
        throw ConnectionError(fmt::format("it answers {}", answer.status));
}

}  // namespace grader::cli::client

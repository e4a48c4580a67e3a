#include "cli/client/web_request.hpp"

#include <curl/curl.h>

#include <array>

#include "base/base.hpp"
#include "base/display.hpp"

namespace grader::cli::client {
namespace {

constexpr Bytes largest_answer = 64 * MiB;

std::size_t collect_body(char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
    auto& body = *static_cast<std::string*>(target);
    return body.append(bytes, count).size() <= largest_answer ? count : 0;
}

}  // namespace

WebAnswer web_request(const Login& login, const char* method, const std::string& url, const std::string& body,
                      const server::http::Fields& headers) {
    const std::shared_ptr<CURL> handle(curl_easy_init(), curl_easy_cleanup);
    const auto set = [&](CURLoption option, auto value) {
        if (curl_easy_setopt(handle.get(), option, value) != CURLE_OK)
            throw std::runtime_error("this libcurl lacks its option " + std::to_string(option));
    };
    curl_slist* lines = nullptr;
    for (const auto& [name, value] : headers) lines = curl_slist_append(lines, (name + ": " + value).c_str());
    const std::shared_ptr<curl_slist> owner(lines, curl_slist_free_all);

    WebAnswer answer;
    std::array<char, CURL_ERROR_SIZE> fault{};
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_USERAGENT, "grader/" GRADER_VERSION);
    set(CURLOPT_CUSTOMREQUEST, method);
    if (login.password.empty()) {
        set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        set(CURLOPT_XOAUTH2_BEARER, login.token.c_str());
    } else {
        set(CURLOPT_USERNAME, login.user.c_str());
        set(CURLOPT_PASSWORD, login.password.c_str());
    }
    set(CURLOPT_HTTPHEADER, lines);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, 10L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 30L);
    set(CURLOPT_ERRORBUFFER, fault.data());
    set(CURLOPT_WRITEFUNCTION, collect_body);
    set(CURLOPT_WRITEDATA, &answer.body);
    if (!login.authority.empty()) set(CURLOPT_CAINFO, login.authority.c_str());
    if (!body.empty()) {
        set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
        set(CURLOPT_POSTFIELDS, body.data());
    }
    const CURLcode code = curl_easy_perform(handle.get());
    if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE)
        throw InputError(login.url, "cannot be trusted: " + printable_line(fault.data()),
                         "ask the host for the certificate, and give it as --ca FILE");
    if (code != CURLE_OK)
        throw ConnectionError(printable_line(fault[0] != '\0' ? fault.data() : curl_easy_strerror(code)));
    const char* location = nullptr;
    curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &answer.status);
    curl_easy_getinfo(handle.get(), CURLINFO_REDIRECT_URL, &location);
    answer.location = location != nullptr ? location : "";
    return answer;
}

}  // namespace grader::cli::client

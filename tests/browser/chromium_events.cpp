// This file records the events and problems that a tab reports during a test.
#include <boost/json/serialize.hpp>

#include "base/text.hpp"
#include "chromium.hpp"
#include "dev_tools.hpp"

namespace grader::testing {
namespace {

/// Formats a JavaScript value from the DevTools protocol's description of it.
std::string described(const boost::json::value& remote) {
    const std::string text = string_at(remote, "/description") + string_at(remote, "/value");
    return text.empty() ? boost::json::serialize(remote) : text;
}

/// Describes the problem in the page's scripts or content that the event reports. The text is empty if there
/// is none.
std::string problem_in(const std::string& event, const boost::json::value& details) {
    if (event == "Runtime.consoleAPICalled") {
        std::string line = "console." + string_at(details, "/type") + ":";
        for (const auto& argument : details.at("args").as_array()) line += " " + described(argument);
        return line;
    }
    if (event == "Runtime.exceptionThrown") {
        const boost::json::object& thrown = details.at("exceptionDetails").as_object();
        return "uncaught exception: " +
               described(thrown.contains("exception") ? thrown.at("exception") : thrown);
    }
    if (event == "Inspector.targetCrashed") return "browser: the tab crashed";
    if (event != "Log.entryAdded") return "";
    const std::string level = string_at(details, "/entry/level");
    const std::string text = string_at(details, "/entry/text");
    if (contains(text, "Content Security Policy")) return "policy violation: " + text;
    // Failed loads are reported by the network events instead.
    if (text.starts_with("Failed to load resource")) return "";
    return level == "error" || level == "warning" ? "browser: " + text : "";
}

}  // namespace

void Tab::notice(const std::string& event, const boost::json::object& details) {
    const boost::json::value all = details;
    const auto at = [&](std::string_view pointer) { return string_at(all, pointer); };
    if (event == "Page.frameNavigated" && at("/frame/parentId").empty()) {
        ++pages_;
        has_loaded_ = at("/type") == "BackForwardCacheRestore";
    } else if (event == "Page.loadEventFired") {
        has_loaded_ = true;
    } else if (event == "Page.javascriptDialogOpening") {
        dialogs.push_back(at("/message"));
        tools_.send(session_, "Page.handleJavaScriptDialog", {{"accept", accepts_dialogs}});
    } else if (event == "Network.requestWillBeSent") {
        notice_request(url_of_request_[at("/requestId")] = at("/request/url"));
    } else if (event == "Network.webSocketCreated" || event == "Page.windowOpen") {
        const std::string url = at("/url");
        notice_request(url.starts_with("ws") ? "http" + url.substr(2) : url);
    } else if (event == "Network.responseReceived") {
        const auto status = all.at_pointer("/response/status").to_number<int>();
        if (status >= 400)
            problems_.push_back("failed load: " + at("/response/url") + " " + std::to_string(status));
    } else if (event == "Network.loadingFailed") {
        // Leaving a page cancels its streams.
        if (at("/errorText") != "net::ERR_ABORTED") {
            problems_.push_back("failed load: " + url_of_request_[at("/requestId")] + " " + at("/errorText") +
                                at("/blockedReason"));
        }
    } else if (std::string problem = problem_in(event, all); !problem.empty()) {
        problems_.push_back(std::move(problem));
    }
}

void Tab::notice_request(const std::string& url) {
    for (const char* within_the_browser : {"about:", "blob:", "data:", "chrome:", "chrome-extension:"}) {
        if (url.starts_with(within_the_browser)) return;
    }
    if (!url.starts_with(origin_ + "/")) problems_.push_back("outside request: " + url);
}

std::vector<std::string> Tab::take_problems() {
    // The answer to this call arrives after everything that the page has reported so far.
    call("Runtime.getIsolateId");
    return std::exchange(problems_, {});
}

}  // namespace grader::testing

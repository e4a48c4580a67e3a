#include "chromium.hpp"

#include <boost/beast/core/detail/base64.hpp>
#include <boost/json/serialize.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "dev_tools.hpp"

namespace grader::testing {

namespace json = boost::json;

std::string js_string(std::string_view text) {
    return json::serialize(json::string(text));
}

Chromium::Chromium(std::string origin) : origin_(std::move(origin)), tools_(std::make_unique<DevTools>()) {}

Chromium::~Chromium() = default;

Tab& Chromium::open_tab(const Tab* beside) {
    return *tabs_.emplace_back(std::make_unique<Tab>(*tools_, origin_, beside));
}

std::vector<std::string> Chromium::take_problems() {
    std::vector<std::string> all;
    for (const auto& tab : tabs_) std::ranges::move(tab->take_problems(), std::back_inserter(all));
    return all;
}

Tab::Tab(DevTools& tools, std::string origin, const Tab* beside) : tools_(tools), origin_(std::move(origin)) {
    context_ =
        beside != nullptr ? beside->context_ : call("Target.createBrowserContext").at("browserContextId");
    const json::value target =
        call("Target.createTarget", {{"url", "about:blank"}, {"browserContextId", context_}}).at("targetId");
    session_ =
        string_at(call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}), "/sessionId");
    tools_.listen(session_, std::bind_front(&Tab::notice, this));
    for (const char* domain : {"Page", "Runtime", "Log", "Network"}) call(std::string(domain) + ".enable");
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    set_screen(desktop_screen);
    set_dark(false);
}

json::object Tab::call(const std::string& method, const json::object& parameters) {
    return tools_.call(session_, method, parameters);
}

void Tab::go(const std::string& url) {
    load_by([&] {
        const json::object result =
            call("Page.navigate", {{"url", url.starts_with('/') ? origin_ + url : url}});
        const std::string error = string_at(result, "/errorText");
        if (!error.empty() && !contains(error, "HTTP_RESPONSE_CODE"))
            throw std::runtime_error("cannot go to " + url + ": " + error);
        // A result without a loader means that only the URL's fragment has changed.
        if (!result.contains("loaderId")) ++pages_;
    });
}

void Tab::load_by(const std::function<void()>& action) {
    const std::size_t before = pages_;
    action();
    if (!tools_.run_until([&] { return pages_ > before && has_loaded_; }, browser_patience))
        throw std::runtime_error("no new page was loaded; the tab shows: " + text());
}

json::value Tab::evaluate(const std::string& expression) {
    json::object answer = call("Runtime.evaluate",
                               {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
    if (answer.contains("exceptionDetails"))
        throw std::runtime_error(expression + " threw " + json::serialize(answer["result"]));
    return answer["result"].as_object()["value"];
}

/// `expression` must evaluate to false until its value is ready.
json::value Tab::once_truthy(const std::string& expression, const std::string& what) {
    const auto end = std::chrono::steady_clock::now() + browser_patience;
    std::string last_error;
    while (std::chrono::steady_clock::now() < end) {
        try {
            if (json::value value = evaluate(expression); value != json::value(false)) return value;
        } catch (const std::runtime_error& error) {
            last_error = error.what();
        }
        tools_.run_until([] { return false; }, std::chrono::milliseconds(25));
    }
    const json::value shown = evaluate("location + '\\n' + document.body?.innerText.slice(0, 2000)");
    throw std::runtime_error("waited in vain for " + what + "\n" + last_error + "\n" + string_at(shown, ""));
}

void Tab::wait_until(const std::string& expression) {
    once_truthy("Promise.resolve(" + expression + ").then(Boolean)", expression);
}

std::string Tab::text(const std::string& selector) {
    const std::string expression = "document.querySelector(" + js_string(selector) + ")?.innerText ?? false";
    return string_at(once_truthy(expression, selector), "");
}

void Tab::set_screen(Screen screen) {
    call("Emulation.setDeviceMetricsOverride", {{"width", screen.width},
                                                {"height", screen.height},
                                                {"deviceScaleFactor", 1},
                                                {"mobile", screen.is_phone}});
}

void Tab::set_dark(bool is_dark) {
    json::array features;
    features.emplace_back(
        json::object{{"name", "prefers-color-scheme"}, {"value", is_dark ? "dark" : "light"}});
    call("Emulation.setEmulatedMedia", {{"features", features}});
}

void Tab::set_time_zone(const std::string& zone) {
    call("Emulation.setTimezoneOverride", {{"timezoneId", zone}});
}

void Tab::screenshot(const std::filesystem::path& file) {
    namespace coding = boost::beast::detail::base64;
    json::object page = call("Page.getLayoutMetrics").at("cssContentSize").as_object();
    page["scale"] = 1;
    const std::string encoded =
        string_at(call("Page.captureScreenshot", {{"captureBeyondViewport", true}, {"clip", page}}), "/data");
    std::string png(encoded.size(), '\0');
    png.resize(coding::decode(png.data(), encoded.data(), encoded.size()).first);
    write_file_atomically(file, png);
}

}  // namespace grader::testing

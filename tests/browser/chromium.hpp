// This file drives headless Chromium, which must be on $PATH, as a user would. A step that fails, or takes
// more than half a minute, throws std::runtime_error. Only one thread may use a browser and its tabs.
#pragma once

#include <boost/json/value.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace grader::testing {

class DevTools;

struct Screen {
    int width = 0;
    int height = 0;
    /// On a phone, the page's <meta name="viewport"> takes effect.
    bool is_phone = false;
};

inline constexpr Screen desktop_screen{1280, 800, false};
inline constexpr Screen laptop_screen{1366, 650, false};
inline constexpr Screen phone_screen{380, 700, true};

/// A tab has cookies and storage of its own, unless it is opened beside another. It starts with a desktop's
/// screen and light colours.
class Tab {
public:
    Tab(DevTools& tools, std::string origin, const Tab* beside);

    /// Waits until the page has loaded. A `url` that starts with "/" is at the browser's origin.
    void go(const std::string& url);
    /// Does `action`, and waits until the new page that it leads to has loaded.
    void load_by(const std::function<void()>& action);

    /// Returns the expression's value, awaiting a promise and turning undefined into null. The page's
    /// security policy does not apply.
    boost::json::value evaluate(const std::string& expression);
    /// Waits until the expression is truthy. Meanwhile the expression may throw, and the tab may move to
    /// another page.
    void wait_until(const std::string& expression);
    /// Returns the rendered text of the first match. Every function that takes a selector waits until there
    /// is a match.
    std::string text(const std::string& selector = "body");

    /// Clicks with the mouse, once the element is visible and nothing covers it.
    void click(const std::string& selector);
    /// These are the two halves of click(). click_in_place() hits whatever lies under the mouse by then.
    void point_at(const std::string& selector);
    void click_in_place();
    /// Clicks, and waits until the new page has loaded.
    void follow(const std::string& selector);
    /// Types into the element that has the focus.
    void type(const std::string& text);
    /// Replaces the text of a field, which keeps the focus.
    void fill(const std::string& selector, const std::string& text);
    /// Presses a key such as "Enter", "Tab", "Escape", "ArrowDown", "a", "Shift+Tab" or "Control+Enter".
    void press(const std::string& keys);
    void choose_option(const std::string& selector, const std::string& value);
    void choose_files(const std::string& selector, const std::vector<std::filesystem::path>& files);

    void set_screen(Screen screen);
    void set_dark(bool is_dark);
    /// `zone` is a name such as "Asia/Tokyo".
    void set_time_zone(const std::string& zone);
    /// Saves the whole page as a PNG file.
    void screenshot(const std::filesystem::path& file);

    /// Returns what went wrong since the last call. Each entry starts with "console.error: " (or ".log" and
    /// so on), "uncaught exception: ", "policy violation: ", "failed load: " (also for a status from 400 up),
    /// "outside request: " or "browser: ".
    std::vector<std::string> take_problems();

    /// Whether confirm() is answered with OK.
    bool accepts_dialogs = true;
    /// The messages of all dialogs so far.
    std::vector<std::string> dialogs;

private:
    boost::json::object call(const std::string& method, const boost::json::object& parameters = {});
    boost::json::value once_truthy(const std::string& expression, const std::string& what);
    void notice(const std::string& event, const boost::json::object& details);
    void notice_request(const std::string& url);

    DevTools& tools_;
    std::string origin_;
    boost::json::value context_;
    std::string session_;
    boost::json::object mouse_;
    std::size_t pages_ = 0;
    bool has_loaded_ = false;
    std::map<std::string, std::string> url_of_request_;
    std::vector<std::string> problems_;
};

class Chromium {
public:
    /// A request to anything but `origin`, such as "http://127.0.0.1:8080", is a problem. No host but
    /// 127.0.0.1 can be reached.
    explicit Chromium(std::string origin);
    ~Chromium();

    /// The tab lives as long as the browser.
    Tab& open_tab(const Tab* beside = nullptr);
    /// Returns the problems of all tabs.
    std::vector<std::string> take_problems();

private:
    std::string origin_;
    std::unique_ptr<DevTools> tools_;
    std::vector<std::unique_ptr<Tab>> tabs_;
};

/// Returns `text` as a JavaScript string literal.
std::string js_string(std::string_view text);

}  // namespace grader::testing

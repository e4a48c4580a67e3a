#include "contest_in_browser.hpp"

namespace grader::testing {
namespace {

constexpr const char* ranking_script = R"([...document.querySelectorAll(".board tbody tr")]
    .map((row) => row.cells[0].innerText + " " + row.querySelector("bdi").innerText).join(", "))";

std::string matches_of(const std::string& selector) {
    return "[...document.querySelectorAll(" + js_string(selector) + ")]";
}

}  // namespace

void ContestInBrowser::TearDown() {
    if (!browser_) return;
    EXPECT_THAT(browser_->take_problems(), IsEmpty());
}

Tab& ContestInBrowser::open(const std::string& path) {
    if (!browser_) browser_.emplace("http://127.0.0.1:" + std::to_string(port));
    Tab& tab = browser_->open_tab();
    tab.go(path);
    return tab;
}

Tab& ContestInBrowser::open_as(const std::string& username, const std::string& path) {
    Tab& tab = open("/login?next=" + path);
    log_in(tab, username, username + "-password");
    return tab;
}

Tab& ContestInBrowser::open_beside(const Tab& other, const std::string& path) {
    Tab& tab = browser_.value().open_tab(&other);
    tab.go(path);
    return tab;
}

void ContestInBrowser::expect_only_failed_loads(Tab& tab) {
    EXPECT_THAT(tab.take_problems(), ::testing::Each(StartsWith("failed load: ")));
}

std::string say_yes(Tab& tab) {
    std::string question = tab.text("dialog");
    // The page ignores a click on a button that has just appeared under the mouse, so the mouse moves away
    // first.
    tab.point_at("dialog h2");
    tab.press("Shift+Tab");
    tab.press("Enter");
    return question;
}

std::string say_no(Tab& tab) {
    std::string question = tab.text("dialog");
    tab.press("Escape");
    tab.wait_until("!document.querySelector('dialog, [aria-busy]')");
    return question;
}

std::string value_of(Tab& tab, const std::string& selector) {
    return text_of(tab.evaluate("document.querySelector(" + js_string(selector) + ").value"));
}

void log_in(Tab& tab, const std::string& username, const std::string& password) {
    tab.fill("[name=username]", username);
    tab.press("Tab");
    tab.type(password);
    tab.load_by([&] { tab.press("Enter"); });
}

void await_text(Tab& tab, const std::string& selector, const std::string& text) {
    tab.wait_until(matches_of(selector) + ".some((one) => one.innerText.includes(" + js_string(text) + "))");
    // An update can arrive before the response to the form that caused it, and a busy form ignores clicks.
    tab.wait_until("!document.querySelector('[aria-busy]')");
}

std::int64_t count_matches(Tab& tab, const std::string& selector) {
    return tab.evaluate(matches_of(selector) + ".length").to_number<std::int64_t>();
}

void write_program(Tab& tab, const std::string& source) {
    tab.fill(".CodeMirror", source);
    tab.wait_until("document.querySelector('[name=source]').value === " + js_string(source));
}

void mark_page(Tab& tab) {
    tab.evaluate("window.isMarked = true");
}

bool is_same_page(Tab& tab) {
    return tab.evaluate("window.isMarked === true").as_bool();
}

std::string ranking(Tab& tab) {
    return text_of(tab.evaluate(ranking_script));
}

void await_ranking(Tab& tab, const std::string& expected) {
    tab.wait_until(ranking_script + (" === " + js_string(expected)));
}

void await_board_of(Tab& tab, const std::string& path) {
    tab.wait_until("fetch(" + js_string(path) + R"().then((response) => response.text()).then((text) => {
        const rows = (page) => [...page.querySelectorAll(".board tbody tr")].map((row) => row.innerHTML.replace(/<\/?a\b[^>]*>/g, "")).join();
        return rows(document) && rows(document) === rows(new DOMParser().parseFromString(text, "text/html"));
    }))");
}

}  // namespace grader::testing

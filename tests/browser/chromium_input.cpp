// This file simulates a user's input in a tab.
#include "chromium.hpp"
#include "dev_tools.hpp"

namespace grader::testing {
namespace {

/// Returns an expression that is false until the element exists, and then runs `body` with the variable
/// `element` set.
std::string with_element(const std::string& selector, const std::string& body) {
    return "((element) => { if (!element) return false; " + body + " })(document.querySelector(" +
           js_string(selector) + "))";
}

boost::json::object key_event(const std::string& key, int modifiers) {
    static const std::map<std::string, int> codes = {
        {"Backspace", 8},   {"Tab", 9},        {"Enter", 13}, {"Escape", 27},    {"PageUp", 33},
        {"PageDown", 34},   {"End", 35},       {"Home", 36},  {"ArrowLeft", 37}, {"ArrowUp", 38},
        {"ArrowRight", 39}, {"ArrowDown", 40}, {"Delete", 46}};
    constexpr int shift = 8;
    const bool is_character = key.size() == 1;
    if (!is_character && !codes.contains(key)) throw std::runtime_error("no key is called " + key);
    boost::json::object event{{"key", key}, {"modifiers", modifiers}};
    if (!is_character)
        event["windowsVirtualKeyCode"] = codes.at(key);
    else if (key == " " || std::isalnum(static_cast<unsigned char>(key[0])) != 0)
        event["windowsVirtualKeyCode"] = std::toupper(key[0]);
    if ((is_character || key == "Enter") && (modifiers & ~shift) == 0)
        event["text"] = is_character ? key : "\r";
    return event;
}

}  // namespace

void Tab::click(const std::string& selector) {
    point_at(selector);
    click_in_place();
}

void Tab::point_at(const std::string& selector) {
    mouse_ = once_truthy(with_element(selector, R"(
        element.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
        const box = element.getClientRects()[0];
        if (!box || element.disabled) return false;
        const middle = (from, to, most) => (Math.max(from, 0) + Math.min(to, most)) / 2;
        const [x, y] = [middle(box.left, box.right, innerWidth), middle(box.top, box.bottom, innerHeight)];
        const hit = document.elementFromPoint(x, y);
        return (element.contains(hit) || hit?.closest("label")?.control === element) &&
               {x: x - visualViewport.offsetLeft, y: y - visualViewport.offsetTop};)"),
                         selector + " to be clickable")
                 .as_object();
    mouse_["type"] = "mouseMoved";
    call("Input.dispatchMouseEvent", mouse_);
}

void Tab::click_in_place() {
    boost::json::object event = mouse_;
    event["button"] = "left";
    event["clickCount"] = 1;
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        event["type"] = type;
        call("Input.dispatchMouseEvent", event);
    }
}

void Tab::follow(const std::string& selector) {
    load_by([&] { click(selector); });
}

void Tab::type(const std::string& text) {
    call("Input.insertText", {{"text", text}});
}

void Tab::fill(const std::string& selector, const std::string& text) {
    click(selector);
    press("Control+a");
    if (text.empty())
        press("Backspace");
    else
        type(text);
}

void Tab::press(const std::string& keys) {
    static const std::map<std::string, int> bits = {{"Alt", 1}, {"Control", 2}, {"Meta", 4}, {"Shift", 8}};
    int modifiers = 0;
    std::string key = keys;
    for (std::size_t plus = key.find('+', 1); plus != std::string::npos; plus = key.find('+', 1)) {
        modifiers |= bits.at(key.substr(0, plus));
        key.erase(0, plus + 1);
    }
    boost::json::object event = key_event(key, modifiers);
    for (const char* type : {"keyDown", "keyUp"}) {
        event["type"] = type;
        call("Input.dispatchKeyEvent", event);
    }
}

/// The list that a <select> opens is outside the page, where no input event reaches.
void Tab::choose_option(const std::string& selector, const std::string& value) {
    once_truthy(with_element(selector, "const value = " + js_string(value) + R"(;
        if (![...element.options].some((option) => option.value === value)) return false;
        element.value = value;
        for (const name of ["input", "change"]) element.dispatchEvent(new Event(name, {bubbles: true}));)"),
                "the option " + value + " of " + selector);
}

void Tab::choose_files(const std::string& selector, const std::vector<std::filesystem::path>& files) {
    once_truthy(with_element(selector, ""), selector);
    const std::string input =
        string_at(call("Runtime.evaluate", {{"expression", with_element(selector, "return element;")}}),
                  "/result/objectId");
    boost::json::array paths;
    for (const auto& file : files) paths.emplace_back(std::filesystem::absolute(file).native());
    call("DOM.setFileInputFiles", {{"objectId", input}, {"files", paths}});
}

}  // namespace grader::testing

#include "chromium.hpp"

#include "base/text.hpp"
#include "browser.hpp"
#include "server/http/forms.hpp"
#include "server/http/server.hpp"

namespace grader::testing {

/// Serves `pages`, and answers a POST with the form's content. A second local server plays the part of an
/// outside host.
class ChromiumDriver : public ::testing::Test {
protected:
    static std::string origin_of(const server::http::Server& server) {
        return "http://127.0.0.1:" + std::to_string(server.port());
    }

    Chromium& start() {
        const auto limit = [](const server::http::Request&) { return MiB; };
        site.start({limit, [this](const server::http::Request& request, const auto& reply) {
                        reply->send(answer(request));
                    }});
        outside.start({limit, [](const server::http::Request&, const auto& reply) { reply->send({204}); }});
        return browser.emplace(origin_of(site));
    }

    server::http::Response answer(const server::http::Request& request) const {
        if (request.method == "POST") {
            const server::http::Form form = server::http::parse_form(request);
            std::string echo;
            for (const auto& [name, value] : form.fields) echo += name + "=" + value + ";";
            for (const server::http::Upload& file : form.uploads)
                echo += file.file_name + "=" + file.content + ";";
            return {200,
                    {{"Content-Type", "text/plain; charset=utf-8"}, {"Set-Cookie", "seen=1"}},
                    {server::http::chunk_of(echo)}};
        }
        if (request.target == "/favicon.ico") return {204};
        if (!pages.contains(request.target)) return {404};
        return {
            200,
            {{"Content-Type", "text/html; charset=utf-8"}, {"Content-Security-Policy", "style-src 'none'"}},
            {server::http::chunk_of("<!DOCTYPE html><meta name=viewport content='width=device-width'>" +
                                    pages.at(request.target))}};
    }

    TestFolder files;
    std::map<std::string, std::string> pages;
    server::http::Server site{{{"127.0.0.1", 0}}};
    server::http::Server outside{{{"127.0.0.1", 0}}};
    std::optional<Chromium> browser;
};

TEST_F(ChromiumDriver, NoticesEachKindOfProblem) {
    pages["/"] = "<a href=/bad>on</a>";
    pages["/bad"] = replace_all(R"html(<style>a { color: red }</style><img src=/missing.png>
        <script>console.error("bad", 1); fetch("OUTSIDE/x", {mode: "no-cors"}); fetch("OUTSIDE/y").catch(() => {});
        Promise.reject(new Error("rejected")); nonsense();</script>)html",
                                "OUTSIDE", origin_of(outside));
    Tab& tab = start().open_tab();
    tab.go("/");
    EXPECT_THAT(browser->take_problems(), IsEmpty());

    tab.follow("a");
    const auto expected = ::testing::IsSupersetOf(std::vector<::testing::Matcher<std::string>>{
        StartsWith("console.error: bad 1"), StartsWith("uncaught exception: ReferenceError: nonsense"),
        StartsWith("uncaught exception: Error: rejected"), StartsWith("policy violation: "),
        StartsWith("failed load: " + origin_of(site) + "/missing.png 404"),
        StartsWith("failed load: " + origin_of(outside) + "/y net::"),
        StartsWith("outside request: " + origin_of(outside) + "/x")});
    Words problems;
    eventually([&] {
        std::ranges::move(browser->take_problems(), std::back_inserter(problems));
        return ::testing::Value(problems, expected);
    });
    EXPECT_THAT(problems, expected);
    EXPECT_THROW(tab.evaluate("nonsense()"), std::runtime_error);
}

TEST_F(ChromiumDriver, ActsAsSeveralUsers) {
    pages["/"] =
        "<form method=post enctype=multipart/form-data onsubmit='return confirm(`Sure?`)'>"
        "<input name=a value=old><textarea name=b></textarea><input type=file name=f multiple>"
        "<select name=c><option>x<option>y</select>" +
        replace_all(std::string(200, '.'), ".", "<br>") +
        "<button onclick='window.isReal = event.isTrusted'>Send</button></form>";
    Tab& ann = start().open_tab();
    Tab& bob = browser->open_tab();
    bob.set_screen(phone_screen);
    bob.set_dark(true);
    bob.set_time_zone("Asia/Tokyo");
    ann.go("/");
    bob.go("/");
    bob.go("/#end");

    ann.fill("[name=a]", "né");
    ann.press("Tab");
    ann.type("one");
    for (const char* key : {"Backspace", "Enter", "+", "x"}) ann.press(key);
    ann.choose_option("select", "y");
    ann.choose_files("[name=f]", {files.write("a \"b\".py", "1"), files.write("c.py", "2")});
    ann.accepts_dialogs = false;
    ann.click("button");
    ann.wait_until("window.isReal");
    ann.accepts_dialogs = true;
    ann.follow("button");
    EXPECT_EQ(ann.text(), "a=né;b=on\n+x;c=y;a \"b\".py=1;c.py=2;");
    EXPECT_THAT(ann.dialogs, ElementsAre("Sure?", "Sure?"));

    const std::string look =
        "[document.cookie, innerWidth, matchMedia('(prefers-color-scheme: dark)').matches]";
    EXPECT_EQ(text_of(ann.evaluate(look)), R"(["seen=1",1280,false])");
    EXPECT_EQ(text_of(bob.evaluate(look)), R"(["",380,true])");
    EXPECT_EQ(bob.evaluate("new Date(0).getHours()"), 9);
    bob.screenshot(files.path("page.png"));
    EXPECT_THAT(files.read("page.png"),
                AllOf(StartsWith("\x89PNG"), ::testing::EndsWith("IEND\xae\x42\x60\x82")));
    bob.fill("[name=a]", "");
    bob.load_by([&] { bob.press("Enter"); });
    EXPECT_EQ(bob.text(), "a=;b=;c=x;");
    EXPECT_THAT(browser->take_problems(), IsEmpty());
}

TEST_F(ChromiumDriver, ShowsTheServersRefusalOfALargeUpload) {
    pages["/"] =
        "<form method=post enctype=multipart/form-data><input type=file name=f><button>Send</button>";
    Tab& tab = start().open_tab();
    tab.set_screen(phone_screen);
    tab.go("/");
    tab.choose_files("input", {files.write("large", std::string(64 * MiB, 'x'))});
    tab.follow("button");
    EXPECT_THAT(tab.text(), HasSubstr("too large"));
    EXPECT_THAT(tab.take_problems(), ElementsAre(::testing::EndsWith(" 413")));
}

}  // namespace grader::testing

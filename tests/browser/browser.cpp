#include "browser.hpp"

#include <boost/json/parse.hpp>

#include "base/url.hpp"
#include "chromium.hpp"
#include "server/http/forms.hpp"

namespace grader::testing {

Visit visit(const fs::path& page, const std::string& probe) {
    std::string url = "file://";
    for (const fs::path& part : page.relative_path()) url += "/" + percent_encoded(part.native());
    Chromium browser("file://");
    Tab& tab = browser.open_tab();
    tab.set_screen(phone_screen);
    tab.go(url);
    const json::value result = tab.evaluate(R"((async (page, all) => {)" + probe + R"(
        })(document, (selector) => [...document.querySelectorAll(selector)]).then(JSON.stringify))");
    return {json::parse(result.as_string()), tab.take_problems()};
}

}  // namespace grader::testing

#include "browser.hpp"
#include "course/similarity/similarity_report.hpp"
#include "support/made_up_class.hpp"

namespace grader::testing {

TEST(SimilarityInBrowser, OpensAPairAndLinesUpAMatchOnAPhone) {
    course::SimilarityReport report{"numbers", made_up_class(12, 2, {MadeUpLanguage::java}).documents, {}};
    report.documents[0].name = "<img src=x onerror=alert(1)>" + std::string(80, 'W');
    report.documents[2].files = made_up_files({.language = MadeUpLanguage::java, .author = 7});
    report.documents[3].files = made_up_files({.language = MadeUpLanguage::java,
                                               .author = 7,
                                               .look = 1,
                                               .dead_functions = 9,
                                               .dead_statements = 4});
    report.pairs = course::find_similar(report.documents, {}, {});
    const TestFolder files;
    const Visit seen =
        visit(files.write("page.html", course::render_similarity_page("Week 3", {report})), R"js(
        const shown = () => all(".overview, .pair").filter((part) => part.offsetHeight).map((part) => part.id || "list");
        const steps = [];
        let fits = page.documentElement.scrollWidth <= 380;
        const follow = async (selector) => {
            const arrived = new Promise((resolve) => (window.onhashchange = resolve));
            all(selector)[0].click();
            await arrived;
            steps.push(shown().join());
            fits &&= page.documentElement.scrollWidth <= 380;
        };
        steps.push(shown().join());
        await follow("#to-pair-1-2");
        await follow(":target [rel=next]");
        const inView = (mark) => {
            const [own, pane] = [mark, mark.closest(".source")].map((part) => part.getBoundingClientRect());
            return own.top >= pane.top && own.top < pane.bottom;
        };
        const linedUp = all(":target button").map((button) => {
            button.click();
            return all(":target .current").filter((mark) => mark.dataset.match === button.value && inView(mark)).length;
        });
        all(":target mark")[0].click();
        const chosen = all(":target [aria-current]").map((button) => button.value);
        await follow(":target nav a");
        return {steps, fits, chosen, linedUp: linedUp.length > 2 && linedUp.every((sides) => sides === 2),
                focus: page.activeElement.id, images: all("img").length};)js");
    EXPECT_EQ(text_of(seen.result),
              R"({"steps":["list","pair-1-2","pair-1-3","list"],"fits":true,"chosen":["1"],"linedUp":true,)"
              R"("focus":"to-pair-1-3","images":0})");
    EXPECT_THAT(seen.console, IsEmpty());
}

}  // namespace grader::testing

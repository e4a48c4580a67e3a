#include <rapidcheck.h>

#include "base/url.hpp"
#include "server_fixture.hpp"

namespace grader::testing {
namespace {

server::http::Form form_of(const FormBody& body) {
    return server::http::parse_form({.method = "POST",
                                     .target = "/",
                                     .headers = {{"content-type", body.content_type}},
                                     .body = body.bytes});
}

std::string complaint_about(const FormBody& body) {
    try {
        form_of(body);
    } catch (const server::http::BadForm& error) {
        return error.what();
    }
    return "";
}

rc::Gen<std::string> text_from(const std::string& alphabet) {
    return rc::gen::container<std::string>(rc::gen::elementOf(alphabet));
}

}  // namespace

TEST(Forms, ReadWhatOtherClientsWrite) {
    const server::http::Form form = form_of(
        {"Multipart/Form-Data; charset=utf-8; Boundary=\"a;b\"",
         "preamble\r\n--a;b  \r\ncontent-disposition: form-data; name=tag\r\n\r\none\r\n"
         "--a;b\r\nContent-Type: text/plain\r\nContent-Disposition: form-data; name=\"tag\"\r\n\r\n\r\n"
         "--a;b\r\nContent-Disposition: form-data; filename=\"C:\\a; name=b\\\"; name=\"f\"\r\n\r\n\r\n"
         "--a;b\r\nContent-Disposition: form-data; name=\"none\"; filename=\"\"\r\n\r\n\r\n--a;b--end"});
    EXPECT_THAT(form.texts("tag"), ElementsAre("one", ""));
    ASSERT_EQ(form.uploads.size(), 1);
    EXPECT_EQ(form.uploads[0].field, "f");
    EXPECT_EQ(form.uploads[0].file_name, "C:\\a; name=b\\");
    EXPECT_EQ(form_of({"application/x-www-form-urlencoded;charset=UTF-8", "a=%c3%A9+*=&b"}).text("a"),
              "é *=");
    EXPECT_THAT(form_of({"", ""}).fields, IsEmpty());
}

TEST(Forms, SayWhatIsWrong) {
    const std::string type = "multipart/form-data; boundary=b";
    EXPECT_THAT(complaint_about({"application/json", "{}"}), HasSubstr("no form"));
    EXPECT_THAT(complaint_about({"application/x-www-form-urlencoded", "a=100%"}), HasSubstr("percent"));
    EXPECT_THAT(complaint_about({"multipart/form-data", "x"}), HasSubstr("no boundary"));
    EXPECT_THAT(complaint_about({type, "--b\r\n\r\nx"}), HasSubstr("before its last boundary"));
    EXPECT_THAT(complaint_about({type, "--b\r\n\r\nx\r\n--b--"}), HasSubstr("no name"));
    EXPECT_THAT(complaint_about({type, "--b\r\nx\r\n--b--"}), HasSubstr("do not end"));

    server::http::Fields fields(server::http::max_form_parts, {"a", "b"});
    EXPECT_EQ(complaint_about(url_encoded(fields)) + complaint_about(multipart(fields, {})), "");
    fields.emplace_back("a", "b");
    EXPECT_THAT(complaint_about(url_encoded(fields)), HasSubstr("more than 1000"));
    EXPECT_THAT(complaint_about(multipart(fields, {})), HasSubstr("more than 1000"));
}

TEST(Forms, CarryAnyBytes) {
    EXPECT_TRUE(rc::check([](const server::http::Fields& fields) {
        RC_ASSERT(form_of(url_encoded(fields)).fields == fields);
    }));
    EXPECT_TRUE(rc::check([](const std::string& bytes) {
        const auto name = text_from("a \"\\;=\r\n\xff");
        const auto fields =
            *rc::gen::container<server::http::Fields>(rc::gen::pair(name, text_from("\r\n-a")));
        const server::http::Upload upload{*name, *name + "x", bytes};
        const server::http::Form form = form_of(multipart(fields, {upload}));
        RC_ASSERT(form.fields == fields);
        RC_ASSERT(form.uploads.at(0).field == upload.field);
        RC_ASSERT(form.uploads.at(0).file_name == upload.file_name);
        RC_ASSERT(form.uploads.at(0).content == bytes);
    }));
}

TEST(Forms, AreReadOrRefusedHoweverTheyAreDamaged) {
    EXPECT_TRUE(rc::check([] {
        const FormBody whole = multipart({{"a", "1"}}, {{"f", "x.py", "print()"}});
        const std::string damage = (*text_from("\r\n-\";= ")).substr(0, 2);
        const auto lost = *rc::gen::element<std::size_t>(0, 1, 2, 40, 1000);
        for (std::size_t place = 0; place < whole.bytes.size(); ++place) {
            complaint_about({whole.content_type, std::string(whole.bytes).replace(place, lost, damage)});
            if (place < whole.content_type.size())
                complaint_about({std::string(whole.content_type).replace(place, lost, damage), whole.bytes});
        }
    }));
}

TEST(Forms, NameAnAttachmentSafely) {
    EXPECT_EQ(percent_encoded("a-z_.~ /+é"), "a-z_.~%20%2F%2B%C3%A9");
    EXPECT_EQ(server::http::attachment_named("a b.py"), "attachment; filename=\"a b.py\"");
    EXPECT_EQ(server::http::attachment_named("é\"\r\n"),
              "attachment; filename=\"_____\"; filename*=UTF-8''%C3%A9%22%0D%0A");
}

}  // namespace grader::testing

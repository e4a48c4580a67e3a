#include "server/http/forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "base/url.hpp"
#include "server/http/target.hpp"

namespace grader::server::http {
namespace {

/// Holds a header's value of the form `kind; name=value; name="value"`.
struct Parameterised {
    std::string kind;
    Fields parameters;
};

/// Browsers do not escape with backslashes, so a quoted value ends at the next quote. Beast's param_list
/// treats a backslash as an escape, and would misread such a file name.
Parameterised parse_parameterised(std::string_view text) {
    Parameterised parsed{ascii_lower(trim(text.substr(0, text.find(';')))), {}};
    for (std::size_t start = text.find(';'); start != std::string_view::npos; start = text.find(';')) {
        text.remove_prefix(start + 1);
        const std::size_t equals = text.find_first_of("=;");
        if (equals == std::string_view::npos || text[equals] == ';') continue;
        std::string name = ascii_lower(trim(text.substr(0, equals)));
        text = trim(text.substr(equals + 1));
        const bool is_quoted = text.starts_with('"');
        if (is_quoted) text.remove_prefix(1);
        const std::string_view value = text.substr(0, text.find(is_quoted ? '"' : ';'));
        if (is_quoted && value.size() == text.size()) throw BadForm("a quote in the form is not closed");
        parsed.parameters.emplace_back(std::move(name), is_quoted ? value : trim(value));
        text.remove_prefix(value.size());
    }
    return parsed;
}

/// Undoes the only three escapes that browsers use in the names of fields and files.
std::string unescaped_name(std::string_view name) {
    return replace_all(replace_all(replace_all(name, "%22", "\""), "%0D", "\r"), "%0A", "\n");
}

/// Finds `part` in `text` in linear time, whatever body and boundary the client chose.
std::size_t position_of(std::string_view text, std::string_view part) {
    const void* found = ::memmem(text.data(), text.size(), part.data(), part.size());
    return found ? static_cast<std::size_t>(static_cast<const char*>(found) - text.data())
                 : std::string_view::npos;
}

/// Adds one part of a multipart body to the form. `part` starts with the line end after its boundary.
void add_part(Form& form, std::string_view part) {
    constexpr std::size_t longest_head = 8 * KiB;
    const std::size_t head_size = part.substr(0, longest_head).find("\r\n\r\n");
    if (head_size == std::string_view::npos) throw BadForm("the headers of a part of the form do not end");
    Parameterised disposition;
    for (const std::string_view line : split_lines(part.substr(0, head_size))) {
        constexpr std::string_view header = "content-disposition:";
        if (ascii_lower(line.substr(0, header.size())) == header)
            disposition = parse_parameterised(line.substr(header.size()));
    }
    const auto has = [&](std::string_view name) {
        return std::ranges::any_of(disposition.parameters, [&](auto& each) { return each.first == name; });
    };
    if (disposition.kind != "form-data" || !has("name")) throw BadForm("a part of the form has no name");

    std::string name = unescaped_name(value_of(disposition.parameters, "name"));
    std::string file_name = unescaped_name(value_of(disposition.parameters, "filename"));
    std::string content(part.substr(head_size + 4));
    if (!has("filename"))
        form.fields.emplace_back(std::move(name), std::move(content));
    else if (!file_name.empty() || !content.empty())
        form.uploads.push_back({std::move(name), std::move(file_name), std::move(content)});
}

[[noreturn]] void throw_too_many_parts() {
    throw BadForm(fmt::format("the form has more than {} parts", max_form_parts));
}

Form parse_multipart(std::string_view body, std::string_view boundary) {
    if (boundary.empty()) throw BadForm("the form's Content-Type names no boundary");
    const std::string delimiter = fmt::format("\r\n--{}", boundary);
    const auto take_part = [&] {
        const std::size_t end = position_of(body, delimiter);
        if (end == std::string_view::npos) throw BadForm("the form ends before its last boundary");
        const std::string_view part = body.substr(0, end);
        body.remove_prefix(end + delimiter.size());
        return part;
    };
    if (body.starts_with(delimiter.substr(2)))
        body.remove_prefix(delimiter.size() - 2);
    else
        take_part();

    Form form;
    for (std::size_t parts = 0; !body.starts_with("--"); ++parts) {
        if (parts == max_form_parts) throw_too_many_parts();
        add_part(form, take_part());
    }
    return form;
}

Form parse_url_encoded(std::string_view body) {
    if (static_cast<std::size_t>(std::ranges::count(body, '&')) >= max_form_parts) throw_too_many_parts();
    auto fields = parse_query(body);
    if (!fields) throw BadForm("the form has a percent sign without two hexadecimal digits after it");
    return {std::move(*fields), {}};
}

}  // namespace

std::vector<std::string> Form::texts(std::string_view name) const {
    std::vector<std::string> values;
    for (const auto& [own_name, value] : fields) {
        if (own_name == name) values.push_back(value);
    }
    return values;
}

Form parse_form(const Request& request) {
    if (request.body.empty()) return {};
    const Parameterised type = parse_parameterised(request.header("content-type"));
    if (type.kind == "application/x-www-form-urlencoded") return parse_url_encoded(request.body);
    if (type.kind == "multipart/form-data")
        return parse_multipart(request.body, value_of(type.parameters, "boundary"));
    throw BadForm("the body is no form: send multipart/form-data or application/x-www-form-urlencoded");
}

std::string attachment_named(std::string_view file_name) {
    std::string plain(file_name);
    std::ranges::replace_if(
        plain, [](char c) { return c < ' ' || c > '~' || contains("\"\\/%;", {&c, 1}); }, '_');
    if (plain.empty()) return "attachment";
    if (plain == file_name) return fmt::format("attachment; filename=\"{}\"", plain);
    return fmt::format("attachment; filename=\"{}\"; filename*=UTF-8''{}", plain, percent_encoded(file_name));
}

bool comes_from_another_site(const Request& request) {
    const std::string_view origin = request.header("origin");
    return !origin.empty() && request.header("sec-fetch-site") != "same-origin" &&
           !origin.ends_with("://" + std::string(request.header("host")));
}

}  // namespace grader::server::http

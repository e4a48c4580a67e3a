#include "server/pages/templates.hpp"

#include <map>

#include "base/template.hpp"

namespace grader::server {
std::map<std::string, std::string_view> web_templates();
}

namespace grader::server::pages {

std::string render_part(const std::string& name, const json::value& values) {
    static const std::map<std::string, std::string_view> templates = web_templates();
    std::string_view source = templates.at(name + ".mustache");
    if (source.ends_with('\n')) source.remove_suffix(1);
    return render_template(source, values);
}

std::string render_part(const Mount& mount, const std::string& name, json::object values) {
    values["root"] = mount.url("");
    return render_part(name, std::move(values));
}

}  // namespace grader::server::pages

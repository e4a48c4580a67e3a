#include "problem/statement/figures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/html.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

constexpr Bytes largest_figure = 8 * MiB;
constexpr std::size_t max_figures = 1000;
constexpr Bytes max_figure_bytes = 32 * MiB;

/// Returns an image's MIME type, or "" if the bytes are not an image. The type comes from the content and not
/// the name, so that no other file can be passed off as a figure.
std::string_view image_type_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n")) return "image/png";
    if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
    if (bytes.starts_with("GIF8")) return "image/gif";
    if (bytes.starts_with("RIFF") && contains(bytes.substr(0, 12), "WEBP")) return "image/webp";
    // SVG is safe here, because within <img> a browser runs none of its scripts and loads none of its
    // references.
    if (contains(bytes.substr(0, 4 * KiB), "<svg")) return "image/svg+xml";
    return "";
}

std::string width_attribute(std::string_view width) {
    const std::string_view number = width.substr(0, width.find_first_not_of("0123456789."));
    const std::string_view unit = width.substr(number.size());
    const std::vector<std::string_view> units = {"%", "cm", "mm", "in", "pt", "px", "em", ""};
    if (number.empty() || std::ranges::count(units, unit) == 0) return "";
    // A percentage becomes the CSS unit cqw (a percentage of the container's width), so that it refers to the
    // statement's width even within a float.
    return fmt::format(R"( style="width:{}{}")", number, unit == "%" ? "cqw" : unit.empty() ? "px" : unit);
}

}  // namespace

bool is_pdf(std::string_view bytes) {
    return contains(bytes.substr(0, KiB), "%PDF-");
}

std::string Figures::file_for(const std::string& name) const {
    // A picture of the same name is preferred to a PDF, which a page cannot show as an image.
    const std::string stem = name.ends_with(".pdf") ? name.substr(0, name.size() - 4) : name;
    for (const char* ending : {"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"}) {
        if (folder_.has(stem + ending)) return stem + ending;
    }
    return name;
}

std::string Figures::markup_of(const std::string& name, std::string_view description,
                               std::string_view width) {
    if (++count_ > max_figures)
        throw InputError(folder_.main_file(), fmt::format("has more than {} figures", max_figures));
    try {
        if (contains(name, "://") || name.starts_with("//"))
            throw InputError(name, "is outside the statement's folder", "copy it there");
        const std::string file = file_for(name);
        const std::string bytes = folder_.read(file, largest_figure);
        const std::string_view type = image_type_of(bytes);
        if (type.empty() && !is_pdf(bytes)) throw InputError(file, "is no image", "use PNG, JPEG or SVG");
        if (embedded_ + bytes.size() > max_figure_bytes)
            throw InputError(file, "takes all figures past " + format_size(max_figure_bytes),
                             "make them smaller");
        embedded_ += bytes.size();
        if (!type.empty()) {
            return fmt::format(R"(<img src="{}" alt="{}"{}>)", data_uri(type, bytes),
                               escape_html(description), width_attribute(width));
        }
        return fmt::format(R"(<a class="no-figure" download="{0}.pdf" href="{1}">Figure: {0}.pdf</a>)",
                           escape_html(fs::path(file).stem().native()), data_uri("application/pdf", bytes));
    } catch (const InputError& error) {
        const Diagnostic& fault = error.diagnostics().front();
        const std::string message = fmt::format("the figure {} {}", in_quotes(name), fault.message);
        folder_.warn_at(name, message, fault.hint);
        return fmt::format(R"(<span class="no-figure">{}</span>)", escape_html(message));
    }
}

}  // namespace grader::problem

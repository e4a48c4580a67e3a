#include "contest/config/accounts_editor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "contest/config/contest_files.hpp"
#include "contest/config/record.hpp"

namespace grader::contest {
namespace {

using AccountValues = std::map<std::string, std::string>;

std::vector<AccountValues> values_of_accounts(const Yaml& list) {
    std::vector<AccountValues> all;
    for (const Yaml& item : list.items()) {
        AccountValues& values = all.emplace_back();
        for (const auto& [key, value] : item.entries())
            values[plain_key(key.text())] = value.is_text() ? value.text() : value.dump();
    }
    return all;
}

/// Edits the text from its end to its start, so that the parsed positions stay valid.
class AccountsText {
public:
    AccountsText(std::string text, const fs::path& path)
        : text_(std::move(text)), list_(Yaml::parse(text_, path)), is_json_(path.extension() == ".json") {
        for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
            line_starts_.push_back(at + 1);
    }

    const Yaml& list() const { return list_; }

    std::string edited(const AccountEdits& edits) {
        if (!edits.additions.empty()) append(edits.additions);
        const std::map<std::size_t, std::string, std::greater<>> last_first(edits.passwords.begin(),
                                                                            edits.passwords.end());
        for (const auto& [index, password] : last_first)
            set_password(list_.items().at(index), quoted_value(password));
        return text_;
    }

private:
    std::size_t offset_of(const Yaml& node) const {
        return line_starts_.at(static_cast<std::size_t>(node.line() - 1)) +
               static_cast<std::size_t>(node.column());
    }

    std::string written_key(const std::string& key) const { return is_json_ ? quoted_value(key) : key; }

    void append(const std::vector<AccountFields>& accounts) {
        const bool is_bracketed = list_ ? text_.at(offset_of(list_)) == '[' : is_json_;
        const std::string margin(list_ && !is_bracketed ? static_cast<std::size_t>(list_.column()) : 0, ' ');
        std::vector<std::string> items;
        for (const AccountFields& account : accounts) {
            std::vector<std::string> fields;
            for (const auto& [key, value] : account)
                fields.push_back(written_key(key) + ": " + quoted_value(value));
            items.push_back(is_bracketed ? "  {" + join(fields, ", ") + "}"
                                         : margin + "- " + join(fields, "\n  " + margin) + "\n");
        }
        if (!is_bracketed) {
            if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
            const bool has_end_mark = text_.ends_with("\n...\n");
            text_.insert(text_.size() - (has_end_mark ? 4 : 0), join(items, ""));
            return;
        }
        if (!list_) text_ += "[]\n";
        const std::size_t close = text_.rfind(']');
        const std::size_t end = text_.find_last_not_of(" \t\n", close - 1) + 1;
        const bool needs_comma = !list_.items().empty() && text_[end - 1] != ',';
        text_.replace(end, close - end, (needs_comma ? ",\n" : "\n") + join(items, ",\n") + "\n");
    }

    void set_password(const Yaml& account, const std::string& password) {
        // Entries that come from a YAML merge key ("<<") are defined elsewhere and shared with other
        // accounts, so they are left alone.
        std::vector<Yaml::Entry> own = account.entries();
        std::erase_if(own,
                      [&](const Yaml::Entry& entry) { return offset_of(entry.key) < offset_of(account); });
        const auto with_key = [&](const char* key) {
            return std::ranges::find_if(
                own, [&](const Yaml::Entry& entry) { return plain_key(entry.key.text()) == key; });
        };
        if (const auto old = with_key("password"); old != own.end()) return replace_value(*old, password);

        auto next = with_key("username");
        if (next != own.end() && next + 1 != own.end()) ++next;
        const Yaml& key = next == own.end() ? own.at(0).key : next->key;
        const std::size_t at = offset_of(key);
        const auto column = static_cast<std::size_t>(key.column());
        const std::string before = text_.substr(at - column, column);
        const std::string separator = text_.at(offset_of(account)) != '{' ? "\n" + std::string(column, ' ')
                                      : trim(before).empty()              ? ",\n" + before
                                                                          : ", ";
        text_.insert(at, written_key("password") + ": " + password + separator);
    }

    void replace_value(const Yaml::Entry& entry, const std::string& value) {
        const std::size_t after_colon = text_.find(':', offset_of(entry.key)) + 1;
        const std::size_t start = std::min(text_.find_first_not_of(" \t", after_colon), text_.size());
        const std::size_t length = written_length(std::string_view(text_).substr(start), entry.value);
        if (length == 0) {
            text_.insert(after_colon, " " + value);
        } else {
            text_.replace(start, length, value);
        }
    }

    /// Returns the length, as written, of the value at the start of `rest`.
    static std::size_t written_length(std::string_view rest, const Yaml& value) {
        if (rest.starts_with('"') || rest.starts_with('\'')) {
            std::size_t at = 1;
            while (at < rest.size()) {
                const bool is_escape = rest[0] == '"' ? rest[at] == '\\' : rest.substr(at, 2) == "''";
                if (!is_escape && rest[at] == rest[0]) break;
                at += is_escape ? 2 : 1;
            }
            return at + 1;
        }
        if (value && rest.starts_with(value.text())) return value.text().size();
        return std::min(rest.find_first_of(" \t\n,}#"), rest.size());
    }

    std::string text_;
    Yaml list_;
    bool is_json_;
    std::vector<std::size_t> line_starts_{0};
};

}  // namespace

std::string edit_accounts(std::string_view text, const fs::path& path, const AccountEdits& edits) {
    AccountsText file(replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n"), path);
    std::vector<AccountValues> wanted = values_of_accounts(file.list());
    for (const auto& [index, password] : edits.passwords) wanted.at(index)["password"] = password;
    for (const AccountFields& account : edits.additions) wanted.emplace_back(account.begin(), account.end());

    const auto refusal = [&] {
        return InputError(path, "is laid out in a way that cannot be edited safely, so it is unchanged",
                          R"(write each account as plain lines of "key: value", without anchors)");
    };
    try {
        const std::string edited = file.edited(edits);
        if (values_of_accounts(Yaml::parse(edited, path)) == wanted)
            return contains(text, "\r\n") ? replace_all(edited, "\n", "\r\n") : edited;
    } catch (const InputError&) {
        throw refusal();
    } catch (const std::out_of_range&) {
        throw refusal();
    }
    throw refusal();
}

}  // namespace grader::contest

#include "contest/database/database.hpp"

#include <sqlite3.h>

#include <boost/json/serialize.hpp>
#include <system_error>

#include "base/stored_form.hpp"

namespace grader::contest {
namespace {

constexpr int busy_milliseconds = 10'000;

int bind_parameter(sqlite3_stmt* statement, int index, const boost::json::value& value) {
    if (value.is_null()) return sqlite3_bind_null(statement, index);
    if (value.is_bool()) return sqlite3_bind_int(statement, index, value.get_bool() ? 1 : 0);
    if (value.is_number()) return sqlite3_bind_int64(statement, index, value.to_number<std::int64_t>());
    const std::string text =
        value.is_string() ? std::string(value.get_string()) : boost::json::serialize(value);
    return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

boost::json::value column_value(sqlite3_stmt* statement, int column) {
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL) return nullptr;
    if (type == SQLITE_INTEGER) return std::int64_t{sqlite3_column_int64(statement, column)};
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    const std::string_view text(bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
    const char* declared = sqlite3_column_decltype(statement, column);
    if (declared != nullptr && std::string_view(declared) == "JSON_TEXT") return parse_stored(text);
    return boost::json::string(text);
}

}  // namespace

Database::Database(const std::filesystem::path& path, Mode mode) : connection_(nullptr, sqlite3_close) {
    // Even a reader opens the file for writing, because it may have to recover the write-ahead log that a
    // killed writer left.
    const int flags = SQLITE_OPEN_READWRITE | (mode == Mode::create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened, flags, nullptr);
    connection_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, busy_milliseconds);
    if (mode != Mode::read) run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
}

void Database::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
    std::string message = sqlite3_errmsg(connection_.get());
    const int cause = sqlite3_system_errno(connection_.get());
    if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0)
        message += ": " + std::generic_category().message(cause);
    throw StoreError(message);
}

sqlite3_stmt* Database::prepared(const std::string& sql) {
    if (const auto found = statements_.find(sql); found != statements_.end()) return found->second.get();
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
    return statements_.try_emplace(sql, statement, sqlite3_finalize).first->second.get();
}

void Database::run_script(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::run(const std::string& sql, const boost::json::array& parameters,
                   const std::function<void(Row)>& visit) {
    const auto release = [](sqlite3_stmt* used) {
        sqlite3_reset(used);
        sqlite3_clear_bindings(used);
    };
    const std::unique_ptr<sqlite3_stmt, decltype(release)> statement(prepared(sql));
    int index = 0;
    for (const boost::json::value& parameter : parameters)
        check(bind_parameter(statement.get(), ++index, parameter));
    for (int status = sqlite3_step(statement.get()); status != SQLITE_DONE;
         status = sqlite3_step(statement.get())) {
        check(status);
        Row row;
        for (int column = 0; column < sqlite3_column_count(statement.get()); ++column)
            row[sqlite3_column_name(statement.get(), column)] = column_value(statement.get(), column);
        if (visit) visit(std::move(row));
    }
}

boost::json::value Database::value(const std::string& sql, const boost::json::array& parameters) {
    boost::json::value first;
    run(sql, parameters, [&](Row row) {
        if (first.is_null()) first = std::move(row.begin()->value());
    });
    return first;
}

void Database::transaction(const std::function<void()>& work) {
    run("BEGIN IMMEDIATE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        // The result is ignored, because after some errors SQLite has already rolled back.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

}  // namespace grader::contest

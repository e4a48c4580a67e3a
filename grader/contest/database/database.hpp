// This file wraps one connection to SQLite. Only database.cpp includes SQLite's header.
#pragma once

#include <boost/json/value.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace grader::contest {

/// The disk is full or failing, or the file is damaged. The message says which.
struct StoreError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Only one thread at a time may use a Database. Every call may throw StoreError.
class Database {
public:
    enum class Mode { create, write, read };
    using Row = boost::json::object;

    Database(const std::filesystem::path& path, Mode mode);

    /// Runs any number of statements that have no parameters.
    void run_script(const std::string& sql);
    /// Runs one statement. An array or object parameter is stored as JSON, and a column of type JSON_TEXT is
    /// parsed again when it is read.
    void run(const std::string& sql, const boost::json::array& parameters = {},
             const std::function<void(Row)>& visit = {});
    /// Returns the first column of the first row, or null if there is no row.
    boost::json::value value(const std::string& sql, const boost::json::array& parameters = {});
    /// Everything that `work` wrote is on disk when this returns. If this throws, nothing is written.
    void transaction(const std::function<void()>& work);

private:
    void check(int status) const;
    sqlite3_stmt* prepared(const std::string& sql);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace grader::contest

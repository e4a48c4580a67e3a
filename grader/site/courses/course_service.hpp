// A CourseService is one course that is being served. Each of the other files in this folder has one kind of
// action on it. An action checks what the rules allow and throws RuleViolation; the server checks who may
// ask.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "contest/contest_queue.hpp"
#include "contest/service.hpp"
#include "site/courses/course_store.hpp"
#include "site/courses/loaded_course.hpp"
#include "site/courses/loading.hpp"

namespace grader::site {

/// A view is the course and its database at one moment.
struct CourseView {
    std::shared_ptr<const LoadedCourse> course;
    std::shared_ptr<Database> database;
    Timestamp now;

    const LoadedCourse* operator->() const { return course.get(); }
    /// Adds an entry to the course's log. `student` is an account's id, or empty.
    void note(const std::string& who, const std::string& text, const std::string& student = {}) const;
};

/// What the courses of a site share.
struct CourseContext {
    /// This is the site itself, which has the accounts, the problem store and the languages.
    contest::Service& root;
    jobs::JobQueue& queue;
    TaskPreparation preparation;
    /// Tells an account's open pages that something of theirs has changed.
    std::function<void(const std::string& account_id)> notify;
};

/// The class is safe to use from many threads.
class CourseService {
public:
    /// Opens the database. reload_course() then reads the files. Throws InputError.
    CourseService(SitePart course_part, const CourseContext& shared);

    /// This is null until the course's files have been read without an error.
    std::shared_ptr<const LoadedCourse> course() const;
    CourseView read();
    /// Runs `work` in one transaction. If `work` replaces the view's course, the service takes that course
    /// on.
    void change(const std::function<void(CourseView&)>& work);
    /// Runs slow work that nothing waits for, one piece at a time. Work that has not begun is dropped at a
    /// stop.
    void run_later(std::function<void()> work);
    /// Tells the open pages of all students that the course has changed.
    void notify_students() const;

    const SitePart part;
    const CourseContext& context;
    contest::ContestQueue queue;
    /// Whoever reads the files again, edits them or changes the members holds this mutex.
    std::recursive_mutex editing;

private:
    void run_waiting_work(const std::stop_token& stop);

    CourseStore store_;
    mutable std::mutex mutex_;
    std::shared_ptr<const LoadedCourse> course_;
    std::condition_variable_any added_;
    std::deque<std::function<void()>> waiting_work_;
    std::jthread worker_;
};

}  // namespace grader::site

#include "site/courses/course_service.hpp"

#include "base/base.hpp"
#include "base/log.hpp"

namespace grader::site {

void CourseView::note(const std::string& who, const std::string& text, const std::string& student) const {
    database->run("INSERT INTO log (time, who, student, text) VALUES (?, ?, ?, ?)",
                  {stored_time(now), who, student, text});
}

CourseService::CourseService(SitePart course_part, const CourseContext& shared)
    : part(std::move(course_part)),
      context(shared),
      queue(shared.queue, "/courses/" + part.id),
      store_(part.state_folder, CourseStore::Use::serve),
      worker_([this](const std::stop_token& stop) { run_waiting_work(stop); }) {
    context.root.judge_context.executor.host().hide(part.folder);
}

std::shared_ptr<const LoadedCourse> CourseService::course() const {
    const std::lock_guard lock(mutex_);
    return course_;
}

CourseView CourseService::read() {
    return {course(), store_.read(), current_time()};
}

void CourseService::change(const std::function<void(CourseView&)>& work) {
    CourseView view;
    store_.write(
        [&](Database& database) {
            view = {course(), {&database, [](Database* /*borrowed*/) {}}, current_time()};
            work(view);
        },
        [&] {
            const std::lock_guard lock(mutex_);
            course_ = view.course;
        });
}

void CourseService::run_later(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    waiting_work_.push_back(std::move(work));
    added_.notify_one();
}

void CourseService::notify_students() const {
    const std::shared_ptr<const LoadedCourse> loaded = course();
    for (const Member& member : loaded->students) context.notify(member.account_id);
}

void CourseService::run_waiting_work(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(mutex_);
        if (!added_.wait(lock, stop, [&] { return !waiting_work_.empty(); }) || stop.stop_requested()) return;
        const std::function<void()> work = std::move(waiting_work_.front());
        waiting_work_.pop_front();
        lock.unlock();
        try {
            work();
        } catch (const std::exception& fault) {
            log::warning(part.id + ": " + fault.what());
        } catch (const Cancelled&) {
            return;
        }
    }
}

}  // namespace grader::site

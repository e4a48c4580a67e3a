#include "server/site.hpp"

#include <algorithm>

#include "contest/actions/errors.hpp"
#include "site/courses/editing.hpp"
#include "site/moving.hpp"

namespace grader::server {
namespace {

/// Runs the step for one part, and turns whatever it throws into findings.
void attempt_part(const site::SitePart& part, bool is_served, Diagnostics& findings,
                  const std::function<void()>& step) {
    try {
        if (!contest::is_contest_id(part.id))
            throw InputError(part.folder, "has a name that cannot be part of a URL",
                             R"(use up to 36 letters, digits and "-")");
        return step();
    } catch (const InputError& error) {
        findings.add(error);
    } catch (const std::runtime_error& fault) {
        findings.error(part.folder, 0, fault.what());
    }
    findings.warning(part.folder, 0, is_served ? "goes on as it was" : "is left out",
                     "mend that, and read the files again on the Admin page");
}

}  // namespace

Site::Site(site::SiteLocation location, ContestHost& host, Mount mount, contest::ImportCallbacks callbacks,
           site::TaskPreparation preparation)
    : location_(std::move(location)),
      host_(host),
      mount_(std::move(mount)),
      callbacks_(std::move(callbacks)),
      root_(host.open({location_.folder, contest::ContestPlace::site_itself,
                       [this](Diagnostics& findings) {
                           return site::read_accounts_and_archive(location_.folder, root_.store.secret(),
                                                                  findings);
                       }},
                      location_.state_folder, "")),
      course_context_{root_, host.queue(), std::move(preparation),
                      [this](const std::string& account_id) { notify(account_id); }} {}

contest::ImportCallbacks Site::reporting_to(Diagnostics& findings) const {
    return {callbacks_.choose_languages, callbacks_.make_progress, [&findings](const Diagnostics& found) {
                for (const Diagnostic& finding : found.all()) findings.add(finding);
            }};
}

void Site::load_root(Diagnostics& findings) {
    const std::stop_token& stop = course_context_.preparation.stop;
    if (hosted_root_ != nullptr) {
        findings.attempt([&] { contest::import_folder(root_, reporting_to(findings), stop); });
    } else {
        HostedContest& hosted = host_.host(root_, {mount_, mount_, this}, reporting_to(findings), stop);
        const std::lock_guard lock(notifying_);
        hosted_root_ = &hosted;
    }
    const contest::ContestSettings stored = root_.repository.read()->settings;
    site::SiteSettings settings = settings_ ? *settings_ : site::SiteSettings{stored.name, stored.time_zone};
    findings.attempt([&] { settings = site::read_site_settings(location_.folder); });
    const std::lock_guard lock(mutex_);
    settings_ = std::make_shared<const site::SiteSettings>(std::move(settings));
}

void Site::load_course(const site::SitePart& part, const std::string& who, Diagnostics& findings) {
    attempt_part(part, course(part.id) != nullptr, findings, [&] {
        if (!courses_.contains(part.id)) {
            course::read_course_settings(part.folder);
            auto opened = std::make_unique<site::CourseService>(part, course_context_);
            const std::lock_guard lock(mutex_);
            courses_[part.id] = std::move(opened);
        }
        site::reload_course(*courses_.at(part.id), who);
    });
}

void Site::load_contest(const site::SitePart& part, Diagnostics& findings) {
    const std::stop_token& stop = course_context_.preparation.stop;
    attempt_part(part, contests_.contains(part.id), findings, [&] {
        if (contests_.contains(part.id))
            return contest::import_folder(contests_.at(part.id)->service, reporting_to(findings), stop);
        site::adopt_contest_state(location_, part, findings);
        const bool is_new = !fs::exists(part.state_folder);
        contest::Service& service = host_.open({part.folder, contest::ContestPlace::in_site},
                                               part.state_folder, "/contests/" + part.id);
        try {
            HostedContest& hosted = host_.host(
                service, {{mount_.url("/contests/" + part.id)}, mount_, this, &hosted_root_->logins},
                reporting_to(findings), stop);
            const std::lock_guard lock(mutex_);
            contests_[part.id] = &hosted;
        } catch (const std::runtime_error&) {
            host_.close(service);
            if (is_new) fs::remove_all(part.state_folder);
            throw;
        }
    });
}

void Site::load(const std::string& who) {
    const std::lock_guard loading(loading_);
    Diagnostics findings;
    load_root(findings);
    // A contest's outage ends when it is hosted, so the contests come last.
    for (const site::SitePart& part : location_.courses(findings)) load_course(part, who, findings);
    for (const site::SitePart& part : location_.contests(findings)) load_contest(part, findings);
    for (const site::Series& series : settings()->series) {
        for (const std::string& id : series.contests) {
            if (!contests_.contains(id))
                findings.warning(location_.folder / site::site_file_name, 0,
                                 "the series " + series.id + " lists " + id + ", which is not served",
                                 "give the name of a folder in contests/");
        }
    }
    Diagnostics all = findings;
    for (const site::CourseService* service : courses()) {
        for (const std::shared_ptr<const site::LoadedCourse> loaded = service->course();
             const Diagnostic& finding : loaded->findings)
            all.add(finding);
    }
    callbacks_.report(all);
    const std::lock_guard lock(mutex_);
    findings_ = findings.all();
}

void Site::create(const std::string& kind, const std::string& id, const std::string& who,
                  const std::function<void(const fs::path&)>& write) {
    const std::lock_guard loading(loading_);
    if (site::kind_of_folder(location_.folder) != site::FolderKind::site)
        throw contest::RuleViolation("This server has one course, and is no site.");
    if (!contest::is_contest_id(id))
        throw contest::RuleViolation(R"(Give an id of up to 36 letters, digits and "-".)");
    const site::SitePart part = location_.part(kind, id);
    if (fs::exists(part.folder) || fs::exists(part.state_folder))
        throw contest::RuleViolation("That id is taken. Choose another.");
    Diagnostics findings;
    findings.attempt([&] { write(part.folder); });
    if (!findings.has_errors())
        kind == "courses" ? load_course(part, who, findings) : load_contest(part, findings);
    if (const auto fault = std::ranges::find(findings.all(), Severity::error, &Diagnostic::severity);
        fault != findings.all().end()) {
        fs::remove_all(part.folder);
        throw contest::RuleViolation("Nothing was made, because of this: " + to_string(*fault));
    }
    root_.repository.change(
        [&](contest::Transaction& transaction) { transaction.note(who, "made " + kind + "/" + id); });
}

void Site::notify(const std::string& account_id) {
    const std::lock_guard lock(notifying_);
    if (hosted_root_ != nullptr) hosted_root_->streams.notify(account_id);
}

void Site::disconnect() {
    const std::lock_guard lock(notifying_);
    hosted_root_ = nullptr;
}

std::shared_ptr<const site::SiteSettings> Site::settings() const {
    const std::lock_guard lock(mutex_);
    return settings_;
}

Site::Contests Site::contests() const {
    const std::lock_guard lock(mutex_);
    return contests_;
}

std::vector<site::CourseService*> Site::courses() const {
    const std::lock_guard lock(mutex_);
    std::vector<site::CourseService*> served;
    for (const auto& [id, service] : courses_) {
        if (service->course()) served.push_back(service.get());
    }
    return served;
}

site::CourseService* Site::course(const std::string& id) const {
    const std::lock_guard lock(mutex_);
    const auto found = courses_.find(id);
    return found != courses_.end() && found->second->course() ? found->second.get() : nullptr;
}

std::vector<Diagnostic> Site::findings() const {
    const std::lock_guard lock(mutex_);
    return findings_;
}

}  // namespace grader::server

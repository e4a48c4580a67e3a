// This file serves the contests and courses in a site's folder. A part that is broken is reported and left
// out, or goes on as it was, and the others are not affected.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/contest_host.hpp"
#include "site/courses/course_service.hpp"
#include "site/site_folder.hpp"

namespace grader::server {

/// The class is safe to use from many threads.
class Site {
public:
    /// The keys are the names of the contests' folders.
    using Contests = std::map<std::string, HostedContest*>;

    /// Opens the site's own database. Throws InputError.
    Site(site::SiteLocation location, ContestHost& host, Mount mount, contest::ImportCallbacks callbacks,
         site::TaskPreparation preparation);

    /// Reads all the files, and serves what they hold. Only the first call can throw InputError, and only for
    /// a site that has never been served.
    void load(const std::string& who);
    /// Makes the folder of a new part with `write`, and serves it. `kind` is "contests" or "courses". Throws
    /// RuleViolation.
    void create(const std::string& kind, const std::string& id, const std::string& who,
                const std::function<void(const fs::path&)>& write);
    /// Stops telling pages of changes, because those are about to be destroyed.
    void disconnect();

    const site::SiteLocation& location() const { return location_; }
    contest::Service& root() const { return root_; }
    std::shared_ptr<const site::SiteSettings> settings() const;
    Contests contests() const;
    /// These two functions leave out the courses that are not being served.
    std::vector<site::CourseService*> courses() const;
    site::CourseService* course(const std::string& id) const;
    /// Returns the faults that the last reading found, except for those that a served course keeps itself.
    std::vector<Diagnostic> findings() const;

private:
    void load_root(Diagnostics& findings);
    void load_course(const site::SitePart& part, const std::string& who, Diagnostics& findings);
    void load_contest(const site::SitePart& part, Diagnostics& findings);
    contest::ImportCallbacks reporting_to(Diagnostics& findings) const;
    void notify(const std::string& account_id);

    site::SiteLocation location_;
    ContestHost& host_;
    Mount mount_;
    contest::ImportCallbacks callbacks_;
    contest::Service& root_;
    site::CourseContext course_context_;

    std::mutex loading_;
    std::mutex notifying_;
    HostedContest* hosted_root_ = nullptr;
    mutable std::mutex mutex_;
    std::shared_ptr<const site::SiteSettings> settings_;
    Contests contests_;
    std::vector<Diagnostic> findings_;
    std::map<std::string, std::unique_ptr<site::CourseService>> courses_;
};

}  // namespace grader::server

#include "course/reports/feedback_zips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/zip_writer.hpp"
#include "course/downloads/platform_name.hpp"
#include "course/feedback/feedback.hpp"

namespace grader::course {
namespace {

/// Collects the entries of one platform's zip, and the students who are left out.
class FeedbackZip {
public:
    FeedbackZip(const ClassReport& report, fs::path folder) : report_(report), folder_(std::move(folder)) {}

    /// Returns the students who hold a hand-in from `platform`. A group's first member stands for the group.
    std::vector<std::size_t> senders(Platform platform) const {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < report_.group.students.size(); ++index) {
            const Student& student = report_.group.students[index];
            if (student.hand_in.claim.platform == platform && student.hands_in_with.value_or(index) == index)
                found.push_back(index);
        }
        return found;
    }

    /// Both platforms give a group's file to all its members, so that file holds nothing personal.
    std::string feedback_of(std::size_t student, bool as_page) const {
        if (const std::optional<StudentView>& shared = report_.graded.group_views[student])
            return as_page ? feedback_page(*shared) : feedback_text(*shared);
        return read_file(folder_ / "feedback" /
                         (report_.group.students[student].file_name + (as_page ? ".html" : ".txt")));
    }

    void add(const std::string& name, std::string_view content) {
        zip_.add(name, content, false);
        has_entries_ = true;
    }

    void leave_out(const Student& student, const std::string& reason) {
        const std::string& name = student.hands_in_with ? student.hand_in.claim.name : student.name;
        left_out_[reason].push_back(in_quotes(name.empty() ? student.id : name));
    }

    std::string finish(const std::string& name, Diagnostics& warnings) {
        for (const auto& [reason, people] : left_out_)
            warnings.warning(
                "", 0, fmt::format("{} leaves out {}: {}", name, reason, abridged(join(people, ", "), 500)),
                "give them their files from feedback/ by hand");
        return has_entries_ ? std::string(zip_.finish().view()) : "";
    }

private:
    const ClassReport& report_;
    fs::path folder_;
    ZipWriter zip_;
    bool has_entries_ = false;
    std::map<std::string, Words> left_out_;
};

/// Canvas shows a returned file under the name of the student's own upload, so the feedback must have a form
/// that opens under that name. The later forms are preferred.
enum class ReturnForm { none, zip, text };

ReturnForm return_form_of(const UploadedFile& upload, const FileKinds& kinds) {
    // A typed-in answer has no upload number, and a quiz takes no files back.
    const auto is_question = [](const std::string& part) { return part.starts_with("question_"); };
    if (upload.serial == 0 || std::any_of(upload.parts.begin(), upload.parts.end() - 1, is_question))
        return ReturnForm::none;
    const std::string name = ascii_lower(upload.parts.back());
    if (name.ends_with(".zip")) return ReturnForm::zip;
    const bool is_text =
        kinds.of(upload.parts.back()) == FileKind::source || name.ends_with(".txt") || name.ends_with(".md");
    return is_text ? ReturnForm::text : ReturnForm::none;
}

/// Returns the upload to answer in each of Canvas's assignments. There are several assignments if each
/// problem has a download of its own.
std::map<std::string, const UploadedFile*> uploads_to_answer(const HandIn& hand_in, const FileKinds& kinds) {
    std::map<std::string, const UploadedFile*> best;
    const auto rank = [&](const UploadedFile& upload) {
        return std::pair(return_form_of(upload, kinds), upload.serial);
    };
    for (const UploadedFile& upload : hand_in.uploads) {
        if (return_form_of(upload, kinds) == ReturnForm::none) continue;
        const UploadedFile*& chosen = best[upload.problem_folder];
        if (chosen == nullptr || rank(upload) > rank(*chosen)) chosen = &upload;
    }
    return best;
}

/// Returns why the number in a hand-in's name may lead Moodle to someone else, or an empty string.
/// `participants` is empty unless the roster is Moodle's worksheet.
std::string doubt_about_moodle_number(const Student& student, const std::set<std::string>& participants) {
    const std::string& number = student.hand_in.claim.id;
    if (student.person == nullptr) return "those who are not on the roster";
    if (!platform_number(number)) return "the default group, which has no number";
    if (!student.hands_in_with) return "";
    // Some releases of Moodle put a group's number into the download, but read each number in the upload as
    // a participant's.
    if (participants.empty()) return "groups, since the roster is not Moodle's worksheet";
    return participants.contains(number) ? "groups whose number is also a participant's" : "";
}

}  // namespace

// Canvas takes the first two numbers in a name for a user and an upload, or the two parts after "anon" for an
// anonymous id and an upload. It ignores a file unless that upload is in that user's submission.
std::string canvas_feedback_zip(const ClassReport& report, const fs::path& folder, Diagnostics& warnings) {
    FeedbackZip zip(report, folder);
    for (const std::size_t index : zip.senders(Platform::canvas)) {
        const Student& student = report.group.students[index];
        const Claim& claim = student.hand_in.claim;
        const auto uploads = uploads_to_answer(student.hand_in, report.group.kinds);
        if (uploads.empty()) zip.leave_out(student, "those who uploaded no source, text or zip file");
        for (const auto& [problem, upload] : uploads) {
            const std::string stem = fmt::format("{}_{}_{}_feedback", claim.name.empty() ? "anon" : "user",
                                                 claim.id, upload->serial);
            if (return_form_of(*upload, report.group.kinds) == ReturnForm::text) {
                zip.add(stem + ".txt", zip.feedback_of(index, false));
                continue;
            }
            ZipWriter inner;
            inner.add("feedback.html", zip.feedback_of(index, true), false);
            zip.add(stem + ".zip", inner.finish().view());
        }
    }
    return zip.finish(canvas_zip_name, warnings);
}

// Moodle splits a name at "_" into a name that it ignores, a number, a plugin's two words, and the file's
// name.
std::string moodle_feedback_zip(const ClassReport& report, const fs::path& folder, Diagnostics& warnings) {
    const ClassToGrade& group = report.group;
    std::set<std::string> participants;
    if (group.roster != nullptr && group.roster->platform == Platform::moodle) {
        for (const Person& person : group.roster->people) participants.insert(person.id);
    }
    FeedbackZip zip(report, folder);
    std::set<std::string> downloads;
    for (const std::size_t index : zip.senders(Platform::moodle)) {
        const Student& student = group.students[index];
        for (const UploadedFile& upload : student.hand_in.uploads) downloads.insert(upload.problem_folder);
        if (const std::string doubt = doubt_about_moodle_number(student, participants); !doubt.empty()) {
            zip.leave_out(student, doubt);
            continue;
        }
        zip.add(fmt::format("{}_{}_assignsubmission_file_feedback.html",
                            student.hands_in_with ? "Group" : "Participant", student.hand_in.claim.id),
                zip.feedback_of(index, true));
    }
    if (downloads.size() <= 1) return zip.finish(moodle_zip_name, warnings);
    warnings.warning("", 0,
                     fmt::format("{} is not written, since each of Moodle's assignments has its own numbers",
                                 moodle_zip_name),
                     "grade each download by itself");
    return "";
}

}  // namespace grader::course

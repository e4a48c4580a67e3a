// This file declares the handlers of a site's and a course's pages, which server/routes.cpp lists. They are
// grouped by the file that defines them.
#pragma once

#include <string>

#include "server/request_context.hpp"

namespace grader::server::pages {

// home_pages.cpp
HandlerResult site_home_page(RequestContext& context);
HandlerResult series_page(RequestContext& context);

// archive_pages.cpp
HandlerResult archive_page(RequestContext& context);
HandlerResult editorial_page(RequestContext& context);
HandlerResult failed_input_file(RequestContext& context);
/// Renders the first test that the caller's submission to the archive fails. The text is empty if there is
/// none.
std::string failed_test_markup(const RequestContext& context);

// admin_pages.cpp
HandlerResult site_admin_page(RequestContext& context);
HandlerResult post_site_reload(RequestContext& context);
HandlerResult post_new_course(RequestContext& context);
HandlerResult post_new_contest(RequestContext& context);
HandlerResult post_archiving(RequestContext& context);

// people_pages.cpp
HandlerResult join_page(RequestContext& context);
HandlerResult post_join(RequestContext& context);
HandlerResult people_page(RequestContext& context);
HandlerResult post_new_person(RequestContext& context);
HandlerResult post_person(RequestContext& context);
HandlerResult post_invitation(RequestContext& context);
HandlerResult personal_links_file(RequestContext& context);
/// Renders the invitations to a course, or to the site if the id is empty, with the forms that change them.
std::string invitations_markup(const RequestContext& context, const std::string& course_id);

// student_pages.cpp
HandlerResult course_page(RequestContext& context);
HandlerResult assignment_page(RequestContext& context);
HandlerResult task_page(RequestContext& context);
HandlerResult task_attachment_file(RequestContext& context);
HandlerResult post_hand_in(RequestContext& context);
HandlerResult hand_in_page(RequestContext& context);
HandlerResult hand_in_files(RequestContext& context);

// class_pages.cpp
HandlerResult class_page(RequestContext& context);
HandlerResult post_release(RequestContext& context);
HandlerResult regrade_page(RequestContext& context);
HandlerResult post_regrade(RequestContext& context);
HandlerResult course_similarity_page(RequestContext& context);

// marking_pages.cpp
HandlerResult marking_page(RequestContext& context);
HandlerResult post_marking(RequestContext& context);
HandlerResult post_comment(RequestContext& context);

// gradebook_pages.cpp
HandlerResult gradebook_page(RequestContext& context);
HandlerResult gradebook_file(RequestContext& context);
HandlerResult course_log_page(RequestContext& context);

// setup_pages.cpp
HandlerResult course_setup_page(RequestContext& context);
HandlerResult post_course_setup(RequestContext& context);
HandlerResult assignment_setup_page(RequestContext& context);
HandlerResult post_assignment_setup(RequestContext& context);

}  // namespace grader::server::pages

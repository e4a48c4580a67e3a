#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/log.hpp"
#include "cli/client/answers.hpp"
#include "cli/client/client.hpp"
#include "cli/client/courses.hpp"
#include "cli/client/web_request.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/prompt.hpp"
#include "problem/package/hand_in.hpp"

namespace grader::cli {
namespace {

struct SubmitOptions : OutputOptions {
    std::vector<std::string> paths;
    std::string problem;
    LanguageOptions language;
    std::string url;
    std::string user;
    /// This file holds the certificate to trust.
    std::string authority;
    std::string contest;
    client::AssignmentChoice assignment;
    bool no_wait = false;
    bool forget = false;
};

constexpr std::chrono::minutes patience_for_a_verdict(15);

bool try_to_revoke(const client::Login& login) {
    if (login.token.empty()) return false;
    try {
        client::revoke_token(login);
        return true;
    } catch (const std::exception& fault) {
        log::warning(fmt::format("{} could not revoke the token: {}; changing the password revokes it too",
                                 printable_line(login.url), fault.what()));
        return false;
    }
}

Status forget_login(const SubmitOptions& options) {
    client::Login login;
    // A damaged login file is ignored here, so that it can still be removed.
    Diagnostics().attempt([&] { login = client::remembered_login(); });
    const bool was_there = fs::remove(client::login_file());
    const bool is_revoked = try_to_revoke(login);
    print(options.json ? json_document({{"forgotten", was_there}, {"revoked", is_revoked}})
          : is_revoked ? "The server is forgotten, and the token is revoked.\n"
          : was_there  ? "The server and the login are forgotten.\n"
                       : "No server was remembered.\n");
    return Status::done;
}

std::string asked_for(const char* what, const char* otherwise, Echo echo) {
    if (std::optional<std::string> typed = prompt(fmt::format("The {}: ", what), echo)) return *typed;
    throw InputError("", fmt::format("the {} is not known yet", what), otherwise);
}

client::Login login_for(const SubmitOptions& options, const client::Login& remembered) {
    client::Login login = remembered;
    // A password or a token goes only to the server that it was given for.
    if (!options.url.empty() && client::server_url(options.url) != login.url)
        login = {client::server_url(options.url)};
    if (login.url.empty())
        login.url = client::server_url(asked_for("contest's address", "give --url", Echo::on));
    if (!options.user.empty()) {
        if (std::exchange(login.user, options.user) != options.user) login.token.clear();
        login.password.clear();
    }
    if (login.user.empty()) login.user = asked_for("username", "give --user", Echo::on);
    if (!options.authority.empty()) login.authority = fs::absolute(options.authority);
    if (!options.contest.empty()) login.contest = options.contest;
    login.password = environment_variable("GRADER_PASSWORD").value_or(login.password);
    return login;
}

/// Asks for the password, unless it is known already or the server accepts the remembered token.
void complete_login(client::Login& login) {
    if (!login.token.empty() && !client::token_works(login)) {
        login.token.clear();
        if (login.password.empty()) log::warning("the remembered login is revoked, or has run out");
    }
    if (login.token.empty() && login.password.empty())
        login.password = asked_for("password", "set $GRADER_PASSWORD", Echo::off);
}

/// For a grader server, a token is stored in place of the password. Other judges' servers know only
/// passwords.
void remember_login(const client::ApiClient& server, client::Login login, const client::Login& remembered) {
    if (server.is_grader()) {
        login.password.clear();
        try {
            if (login.token.empty()) login.token = server.new_token();
        } catch (const std::exception& fault) {
            log::warning(std::string("the server gives no token, so the password is needed next time too: ") +
                         fault.what());
        }
    }
    if (login == remembered) return;
    try {
        client::remember(login);
    } catch (const std::exception& fault) {
        log::warning(std::string("the server cannot be remembered: ") + fault.what());
        return;
    }
    if (remembered.url == login.url && remembered.token != login.token) try_to_revoke(remembered);
}

Files files_to_send(const std::vector<std::string>& paths) {
    Files files;
    for (const std::string& path : paths) {
        for (File& file : problem::read_with_named_files(path).files) {
            if (std::ranges::count(files, file.name, &File::name) > 0)
                throw InputError(path, "has the same name as another of the files",
                                 "give the folder that holds them");
            files.push_back(std::move(file));
        }
    }
    if (files.empty()) throw InputError(paths.front(), "holds no files");
    return files;
}

std::string verdict_text(const client::RemoteVerdict& verdict) {
    const Style style = output_style();
    const std::string score =
        verdict.score.is_number() ? fmt::format(", score {}", verdict.score.to_number<double>()) : "";
    return fmt::format("{}  {}{}\n{}", style.line(verdict.code, verdict.is_solved ? Tone::good : Tone::bad),
                       style.line(verdict.name), score, style.block(verdict.compile_errors, "  "));
}

Status hand_in_and_wait(const SubmitOptions& options, const client::ApiClient& api,
                        const client::AssignmentChoice& choice, const Files& files) {
    const std::string id = client::hand_in(api, choice, options.problem, options.language.code, files);
    const Style style = output_style();
    if (!options.json)
        print(style.line(fmt::format("Handed in for {} of {}, as {}", choice.assignment, choice.course,
                                     api.login().user)) +
              "\n");
    json::value result = json::object{{"id", id}, {"assignment", choice.assignment}, {"tested", false}};
    const bool is_tested = !options.no_wait && client::await_result(patience_for_a_verdict, [&] {
        result = client::hand_in_result(api, choice, id);
        return client::field_of(result, "tested") == true;
    });
    if (options.json) print(json_document(result.as_object()));
    if (is_tested && !options.json) print("\n" + style.block(client::text_of(result, "feedback"), ""));
    if (is_tested) return client::field_of(result, "passed") == true ? Status::done : Status::found_something;
    if (options.no_wait) return Status::done;
    log::warning("there is no result yet; the hand-in counts, and the course's page will show it");
    return Status::grader_failed;
}

Status submit_and_wait(const SubmitOptions& options, client::Login login, const client::Login& remembered,
                       Files files) {
    complete_login(login);
    const client::ApiClient api(login);
    if (const std::optional<client::AssignmentChoice> choice =
            client::choose_assignment(api, options.assignment)) {
        remember_login(api, login, remembered);
        return hand_in_and_wait(options, api, *choice, files);
    }
    const client::ContestClient server(api);
    remember_login(api, login, remembered);
    const client::NamedObject problem =
        options.problem.empty()
            ? client::problem_of({options.paths.begin(), options.paths.end()}, server.problems())
            : client::listed_as(server.problems(), options.problem, "--problem");
    const client::NamedObject language =
        options.language.code.empty()
            ? client::language_of_files(files, server.languages())
            : client::listed_as(server.languages(), options.language.code, "--language");
    const std::string id =
        server.submit({problem.id, language.id, options.language.entry_point, std::move(files)});
    if (!options.json) {
        print(output_style().line(fmt::format("Submission {}: problem {} ({}), in {}, as {}", id,
                                              problem.label, problem.name, language.name, login.user)) +
              "\n");
    }
    std::optional<client::RemoteVerdict> verdict;
    if (!options.no_wait)
        client::await_result(patience_for_a_verdict,
                             [&] { return (verdict = server.verdict_of(id)).has_value(); });
    if (options.json) {
        print(json_document({{"submission", id},
                             {"problem", problem.id},
                             {"language", language.id},
                             {"verdict", verdict ? json::value(verdict->code) : nullptr},
                             {"score", verdict ? verdict->score : nullptr},
                             {"message", verdict ? verdict->compile_errors : ""}}));
    } else if (verdict) {
        print(verdict_text(*verdict));
    }
    if (verdict)
        return verdict->is_solved      ? Status::done
               : verdict->code == "JE" ? Status::grader_failed
                                       : Status::found_something;
    if (options.no_wait) return Status::done;
    log::warning("there is no verdict yet; the submission counts, and the contest's page will show it");
    return Status::grader_failed;
}

Status submit_command(const SubmitOptions& options) {
    if (options.forget != options.paths.empty())
        throw InputError("", options.forget ? "--forget takes no file" : "no file was given",
                         R"(see "grader submit --help")");
    if (options.forget) return forget_login(options);
    Files files = files_to_send(options.paths);
    const client::Login remembered = client::remembered_login();
    const client::Login login = login_for(options, remembered);
    try {
        return submit_and_wait(options, login, remembered, std::move(files));
    } catch (const client::ConnectionError& fault) {
        throw std::runtime_error(
            fmt::format("{} does not answer: {}", printable_line(login.url), fault.what()));
    }
}

}  // namespace

void declare_submit(const Subcommand& program) {
    const auto [command, options] = program.add(
        "submit", "Send a program to a contest or a course, and wait for its result", submit_command);
    command.many("FILE", options.paths, "The program's files, or its folder");
    command.value("--problem", "LABEL", options.problem,
                  "The problem, where the file's name does not tell it");
    command.value("--url", "URL", options.url,
                  "The server's address; it is remembered, as are the next three");
    command.value("--user", "NAME", options.user,
                  "The username; the password is asked for, or is $GRADER_PASSWORD");
    command.value("--ca", "FILE", options.authority, "Trust this certificate for HTTPS, as PEM");
    command.value("--contest", "ID", options.contest, "The contest, on a server that has several");
    command
        .value("--assignment", "ID", options.assignment.assignment, "Hand in for this assignment of a course")
        .excludes("--contest");
    command
        .value("--course", "ID", options.assignment.course, "The course, where several have that assignment")
        .excludes("--contest");
    command.flag("--no-wait", options.no_wait, "Do not wait for the verdict");
    command.flag("--forget", options.forget, "Forget the server, and revoke the login's token");
    add_language_flags(command, options.language);
}

}  // namespace grader::cli

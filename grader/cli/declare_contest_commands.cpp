#include "cli/flags.hpp"

namespace grader::cli {

void declare_contest_commands(const Subcommand& program, Options& options) {
    const auto on_folder = [&](const Subcommand& command) {
        command.value("CONTEST", "", options.contest, "The folder that holds contest.yaml").required();
        return command;
    };
    const auto with_state = [&](const Subcommand& command) {
        command.value("--state", "DIR", options.state,
                      "Where all that happens is kept; the default is CONTEST/state");
        return command;
    };

    const Subcommand serve = with_state(on_folder(program.add("serve", "Host a contest", serve_command)));
    serve.value("--listen", "HOST:PORT", options.listen,
                "The default is 127.0.0.1:8080; 0.0.0.0 opens it to the network");
    serve.value("--tls-certificate", "FILE", options.certificate,
                "Serve HTTPS with this certificate chain, as PEM");
    serve.value("--tls-key", "FILE", options.key, "The certificate's private key, as PEM");
    Flags(serve, options).jobs().sandbox().coordinator().metrics();

    const Subcommand contest = program.add_family("contest", "Look after a contest's folder");

    const Subcommand check = on_folder(
        contest.add("check", "Verify every problem and language on this machine", contest_check_command));
    check.flag("--strict", options.strict, "Fail on warnings too");
    check.flag("--rerun", options.rerun, "Reuse builds, but no timed run");
    Flags(check, options).jobs().sandbox();

    const Subcommand accounts = on_folder(contest.add(
        "accounts", "Make the passwords that are missing, and slips to print", contest_accounts_command));
    accounts.flag("--reset", options.reset, "Make new passwords for all");
    accounts.value("--url", "URL", options.url, "The address to print on the slips");
    accounts.value("--output", "FILE", options.output,
                   "The page of slips; the default is CONTEST/slips.html");
    Flags(accounts, options)
        .number("--teams", "N", options.new_teams, 1U, 10'000U, "Add this many numbered teams");

    const Subcommand backup = with_state(on_folder(contest.add(
        "backup", "Write the contest's state as one zip, also while it runs", contest_backup_command)));
    backup.value("--output", "FILE", options.output, "The default is named after the contest and the time");
    const Flags of_backup(backup, options);

    const Subcommand restore = with_state(on_folder(contest.add(
        "restore", "Go back to a backup, and set the present state aside", contest_restore_command)));
    restore.value("BACKUP", "", options.backup, "A zip that \"contest backup\" wrote").required();
    const Flags of_restore(restore, options);

    const Subcommand submit =
        program.add("submit", "Send a program to a contest, and wait for its verdict", submit_command);
    submit.many("FILE", options.submissions, "The program's files, or its folder");
    submit.value("--problem", "LABEL", options.problem,
                 "The problem, where the file's name does not tell it");
    submit.value("--url", "URL", options.url,
                 "The contest's address; it is remembered, as are the next three");
    submit.value("--user", "NAME", options.user,
                 "The username; the password is asked for, or is $GRADER_PASSWORD");
    submit.value("--ca", "FILE", options.authority, "Trust this certificate for HTTPS, as PEM");
    submit.value("--contest", "ID", options.contest, "The contest, on a server that has several");
    submit.flag("--no-wait", options.no_wait, "Do not wait for the verdict");
    submit.flag("--forget", options.forget, "Forget the server, and revoke the login's token");
    Flags(submit, options).language();

    const Subcommand worker =
        program.add("worker", "Judge for the contests and classes on a queue", worker_command);
    worker.value("--queue", "URL", options.queue, "The NATS server, such as nats://10.0.0.1:4222").required();
    worker.value("--name", "NAME", options.name, "What the jury sees; the default is this machine's name");
    worker.value("--languages", "CODE,...", options.languages,
                 "Take only these; the default is all that work here");
    Flags(worker, options).queue_login().metrics().jobs().sandbox();
}

}  // namespace grader::cli

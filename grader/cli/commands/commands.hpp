// Each command's file defines one of these functions, which adds the command and its flags to the parser.
#pragma once

#include "cli/subcommand.hpp"

namespace grader::cli {

void declare_judge(const Subcommand& program);
void declare_verify(const Subcommand& program);
void declare_generate(const Subcommand& program);
void declare_stress(const Subcommand& program);
void declare_mutate(const Subcommand& program);
void declare_grade(const Subcommand& program);
void declare_gradebook(const Subcommand& program);
void declare_similar(const Subcommand& program);
void declare_serve(const Subcommand& program);
void declare_submit(const Subcommand& program);
void declare_worker(const Subcommand& program);
void declare_new(const Subcommand& program);
void declare_export(const Subcommand& program);
void declare_exec(const Subcommand& program);
void declare_compare(const Subcommand& program);
void declare_doctor(const Subcommand& program);
void declare_cache(const Subcommand& program);

void declare_contest_check(const Subcommand& family);
void declare_contest_accounts(const Subcommand& family);
void declare_contest_backup(const Subcommand& family);
void declare_contest_restore(const Subcommand& family);
void declare_site_backup(const Subcommand& family);
void declare_site_restore(const Subcommand& family);

/// The help lists the commands in this order.
inline void declare_commands(const Subcommand& program) {
    for (const auto declare :
         {declare_judge, declare_verify, declare_generate, declare_stress, declare_mutate, declare_grade,
          declare_gradebook, declare_similar, declare_serve})
        declare(program);
    const Subcommand family = program.add_family("contest", "Look after a contest's folder");
    for (const auto declare :
         {declare_contest_check, declare_contest_accounts, declare_contest_backup, declare_contest_restore})
        declare(family);
    const Subcommand site = program.add_family("site", "Look after a site's or a course's folder");
    for (const auto declare : {declare_site_backup, declare_site_restore}) declare(site);
    for (const auto declare : {declare_submit, declare_worker, declare_new, declare_export, declare_exec,
                               declare_compare, declare_doctor, declare_cache})
        declare(program);
}

}  // namespace grader::cli

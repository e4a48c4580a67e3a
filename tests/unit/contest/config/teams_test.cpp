#include "folder_fixture.hpp"

namespace grader::testing {

using TeamsAndAccounts = ContestFolderTest;

TEST_F(TeamsAndAccounts, AccountsAloneMakeTeamsAndPasswordsStayText) {
    const contest::ContestFolder contest = read_with(
        "accounts.yaml",
        "- {username: a, password: 0123, name: Ants}\n- {username: b, password: yes, type: team, team_id: "
        "07}\n"
        "- {username: c, password: 1e3, team_id: 07}\n- {username: j, password: ' x ', type: jury}\n"
        "- {username: tv, type: spectator}\n");
    EXPECT_THAT(logins(contest),
                ElementsAre("a:0123:team:a", "b:yes:team:07", "c:1e3:team:07", "j: x :judge:"));
    EXPECT_THAT(contest.teams, ElementsAre(contest::Team{"a", "Ants"}, contest::Team{"07", "b"}));
    EXPECT_THAT(warned(), HasSubstr(":5: this type is another tool's"));
}

TEST_F(TeamsAndAccounts, TeamsGetAccountsGroupsAndOrganizations) {
    files.write("groups.json", R"([{"id": "guests", "name": "Guests", "hidden": true}])");
    files.write("accounts.yaml",
                "- {username: team002, password: x}\n- {username: team1, password: y, type: staff}\n");
    const contest::ContestFolder contest = read_with(
        "teams.json",
        R"([{"id": 1, "name": "a", "display_name": "Ants", "label": "R1", "organization_id": "hill", "photo": []},
            {"id": "2", "name": "Bees", "group_ids": ["guests"], "organization_id": null}])");
    EXPECT_THAT(contest.teams, ElementsAre(contest::Team{"1", "Ants", "R1", "hill"},
                                           contest::Team{"2", "Bees", "", "", {"guests"}, true}));
    EXPECT_THAT(contest.organizations, ElementsAre(contest::Organization{"hill", "hill"}));
    EXPECT_THAT(logins(contest), ElementsAre("team002:x:team:2", "team1:y:staff:", "team1-2::team:1"));
    EXPECT_THAT(warned(), HasSubstr("1 account cannot log in"));
}

TEST_F(TeamsAndAccounts, ReferencesMustLeadSomewhere) {
    files.write("groups.yaml", "- id: open\n");
    files.write("accounts.yaml", "- {username: a, team_id: antz}\n- {username: A}\n- {username: 'b:c'}\n");
    EXPECT_THAT(split_lines(refusal_with("teams.json", R"([{"id": "ants", "group_ids": ["opne"]}])")),
                ElementsAre(StartsWith("teams.json:1: there is no group \"opne\""),
                            StartsWith("accounts.yaml:1: there is no team \"antz\"; did you mean \"ants\"?"),
                            StartsWith("accounts.yaml:2: the username \"A\" is also on line 1"),
                            StartsWith("accounts.yaml:3: username cannot be")));
}

TEST_F(TeamsAndAccounts, ABrokenListIsOneFault) {
    files.write("accounts.yaml", "- {username: a, team_id: ants}\n");
    EXPECT_THAT(split_lines(refusal_with("teams.json", R"([{"id": "ants" "name": "Ants"}])")),
                ElementsAre(StartsWith("teams.json:1: is not valid JSON")));
    EXPECT_THAT(split_lines(refusal_with("teams.json", "")), ElementsAre(StartsWith("teams.json: is empty")));
}

TEST_F(TeamsAndAccounts, ARosterGivesOneForEachRow) {
    EXPECT_THAT(
        logins(read_with("roster.csv",
                         "Student,ID,SIS Login ID\n    Points Possible,,\nAnts,007,ants1\nBees,8,\n")),
        ElementsAre("ants1::team:007", "8::team:8"));
}

TEST_F(TeamsAndAccounts, ARostersIdsDoNotDependOnItsOrder) {
    const contest::ContestFolder first = read_with("roster.csv", "name\nBinary Beavers\n\u732b\n");
    const contest::ContestFolder second = read_with("roster.csv", "name\nAnts\n\u732b\nBinary Beavers\n");
    EXPECT_EQ(first.accounts.at(0).account.username, "binary.beavers");
    EXPECT_EQ(first.accounts.at(0).account, second.accounts.at(2).account);
    EXPECT_EQ(first.accounts.at(1).account, second.accounts.at(1).account);
    EXPECT_TRUE(contest::is_contest_id(first.teams.at(1).id));
}

TEST(DemoContest, IsSoundAndHasNoAdmin) {
    Diagnostics warnings;
    const contest::ContestFolder demo =
        contest::read_contest_folder(GRADER_SOURCE_DIR "/testdata/contest", warnings);
    EXPECT_THAT(warnings.all(), IsEmpty());
    EXPECT_TRUE(demo.starts_when_served);
    EXPECT_EQ(demo.problems.size(), 5);
    EXPECT_EQ(demo.teams.size(), 8);
    for (const contest::ListedAccount& listed : demo.accounts)
        EXPECT_NE(listed.account.role, contest::Role::admin);
}

}  // namespace grader::testing

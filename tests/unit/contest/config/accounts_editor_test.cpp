#include "contest/config/accounts_editor.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(AccountsEditor, ChangesOnlyThePassword) {
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"# top\n- username: a  # why\n  ip: x\n",
              "# top\n- username: a  # why\n  password: \"P\"\n  ip: x\n"},
             {"- username: a", "- password: \"P\"\n  username: a"},
             {"- id: a\r\n  password:\r\n", "- id: a\r\n  password: \"P\"\r\n"},
             {"- id: a\n  password: # later\n", "- id: a\n  password: \"P\" # later\n"},
             {"- id: a\n  password: null\n", "- id: a\n  password: \"P\"\n"},
             {"- id: a\n  password: two words # old\n", "- id: a\n  password: \"P\" # old\n"},
             {"- {name: \u732b, password: 'it''s', id: a}", "- {name: \u732b, password: \"P\", id: a}"},
             {"- {password: \"a\\\"b\", id: a}", "- {password: \"P\", id: a}"},
             {"- {username: a, type: judge}", "- {username: a, password: \"P\", type: judge}"}})
        EXPECT_EQ(contest::edit_accounts(before, "accounts.yaml", {{{0, "P"}}}), after);
}

TEST(AccountsEditor, AppendsInTheStyleOfTheFile) {
    const contest::AccountEdits edits{{}, {{{"id", "b"}, {"password", "0123"}}}};
    EXPECT_EQ(contest::edit_accounts("  - id: a", "accounts.yaml", edits),
              "  - id: a\n  - id: \"b\"\n    password: \"0123\"\n");
    EXPECT_EQ(contest::edit_accounts("---\n# none\n...\n", "accounts.yaml", edits),
              "---\n# none\n- id: \"b\"\n  password: \"0123\"\n...\n");
    EXPECT_EQ(contest::edit_accounts("[]", "accounts.json", edits),
              "[\n  {\"id\": \"b\", \"password\": \"0123\"}\n]");
}

TEST(AccountsEditor, KeepsJsonValid) {
    EXPECT_EQ(contest::edit_accounts(R"([{"name":"\ud83c\udf88!","password":null},{"id":"b"}])",
                                     "accounts.json", {{{0, "P"}, {1, "Q"}}, {{{"id", "c"}}}}),
              R"([{"name":"\ud83c\udf88!","password":"P"},{"password": "Q", "id":"b"},)"
              "\n  {\"id\": \"c\"}\n]");
}

TEST(AccountsEditor, RefusesWhatItWouldDamage) {
    for (const char* text :
         {"- &first {id: a}\n- {<<: *first, id: b}\n", "- id: a\n  password: >-\n    old\n"}) {
        EXPECT_THAT(refusal_of([&] { contest::edit_accounts(text, "accounts.yaml", {{{0, "P"}}}); }),
                    HasSubstr("cannot be edited safely"))
            << text;
    }
}

}  // namespace grader::testing

-- Moments and spans are in milliseconds, and scores are exact fractions such as "1/3". A reference to a number
-- is 0 for none, and one to a name is empty.
CREATE TABLE settings (
    only_row INT PRIMARY KEY DEFAULT 1, id TEXT NOT NULL, name TEXT NOT NULL, formal_name TEXT NOT NULL,
    scoring TEXT NOT NULL, penalty INT NOT NULL, time_zone TEXT NOT NULL, languages JSON_TEXT NOT NULL,
    allows_registration INT NOT NULL, allows_trials INT NOT NULL, allows_practice INT NOT NULL);
CREATE TABLE schedule (
    only_row INT PRIMARY KEY DEFAULT 1, start INT, duration INT NOT NULL, freeze_duration INT NOT NULL,
    pauses JSON_TEXT NOT NULL, thawed INT, finalised INT, held_countdown INT);
CREATE TABLE problems (
    id TEXT PRIMARY KEY, label TEXT NOT NULL, name TEXT NOT NULL, ordinal INT NOT NULL, color TEXT NOT NULL,
    rgb TEXT NOT NULL, max_score TEXT, package TEXT NOT NULL);
CREATE TABLE team_groups (id TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE organizations (id TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE teams (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, label TEXT NOT NULL, organization_id TEXT NOT NULL,
    group_ids JSON_TEXT NOT NULL, is_hidden INT NOT NULL, is_disqualified INT NOT NULL);
CREATE TABLE accounts (id TEXT PRIMARY KEY, username TEXT NOT NULL, role TEXT NOT NULL, team_id TEXT NOT NULL);
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY, team_id TEXT NOT NULL REFERENCES teams, problem_id TEXT NOT NULL REFERENCES problems,
    language TEXT NOT NULL, entry_point TEXT NOT NULL, time INT NOT NULL, contest_time INT NOT NULL,
    is_practice INT NOT NULL, judging_id INT NOT NULL, request_key TEXT NOT NULL);
CREATE TABLE judgings (
    id INTEGER PRIMARY KEY, submission_id INT NOT NULL REFERENCES submissions, rejudge_id INT NOT NULL,
    asked INT NOT NULL, ended INT, outcome JSON_TEXT, override_reason TEXT NOT NULL, package TEXT NOT NULL);
CREATE TABLE rejudges (id INTEGER PRIMARY KEY, time INT NOT NULL, description TEXT NOT NULL, state TEXT NOT NULL);
CREATE TABLE clarifications (
    id INTEGER PRIMARY KEY, time INT NOT NULL, contest_time INT NOT NULL, from_team_id TEXT NOT NULL,
    to_team_id TEXT NOT NULL, reply_to_id INT NOT NULL, problem_id TEXT NOT NULL, text TEXT NOT NULL,
    is_answered INT NOT NULL);
CREATE TABLE balloons (id TEXT PRIMARY KEY, time INT NOT NULL);
CREATE TABLE credentials (id TEXT PRIMARY KEY, password_hash TEXT NOT NULL, is_one_time INT NOT NULL);
CREATE TABLE sessions (id TEXT PRIMARY KEY, account_id TEXT NOT NULL, time INT NOT NULL);
CREATE TABLE imports (id TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE files (
    submission_id INT NOT NULL REFERENCES submissions, name TEXT NOT NULL, content BLOB NOT NULL,
    PRIMARY KEY (submission_id, name));
CREATE TABLE judgements (judging_id INTEGER PRIMARY KEY REFERENCES judgings, judgement JSON_TEXT NOT NULL);
CREATE TABLE audit (id INTEGER PRIMARY KEY, time INT NOT NULL, who TEXT NOT NULL, action TEXT NOT NULL);
-- Each change to a record, in order: the record's table and its id. Each start of the server is a "restart".
CREATE TABLE events (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, was_unseen INT NOT NULL);
-- It seals the tokens of the event feed.
CREATE TABLE secret (value TEXT NOT NULL);
INSERT INTO secret VALUES (hex(randomblob(32)));

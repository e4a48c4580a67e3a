-- Times are in milliseconds, and points are exact fractions such as "1/3". A student is the id of an account in the
-- site's database. Assignments and tasks have the ids that the course's files give them.

-- A task is one problem of an assignment. The last four columns are ids in the problem store. "offered" is what the
-- task's package gives now, and "in_use" is what hand-ins are judged with. They differ until a regrade is applied.
CREATE TABLE tasks (
    assignment TEXT NOT NULL, task TEXT NOT NULL, fingerprint TEXT NOT NULL, verification TEXT NOT NULL DEFAULT '',
    texts TEXT NOT NULL, starter TEXT NOT NULL, offered TEXT NOT NULL, in_use TEXT NOT NULL, PRIMARY KEY (assignment, task));

-- "regrade" is empty, "preparing" or "open". "regrade_of" joins the ids of the problems that it judges with.
CREATE TABLE assignments (
    id TEXT PRIMARY KEY, are_marks_released INT NOT NULL DEFAULT 0,
    regrade TEXT NOT NULL DEFAULT '', regrade_of TEXT NOT NULL DEFAULT '');

-- "task" and "language" are what the student chose, and may be empty.
CREATE TABLE hand_ins (
    id INTEGER PRIMARY KEY, assignment TEXT NOT NULL, sender TEXT NOT NULL, time INT NOT NULL, task TEXT NOT NULL,
    language TEXT NOT NULL, request_key TEXT NOT NULL);
CREATE INDEX hand_ins_by_assignment ON hand_ins (assignment);
-- The files as they were sent, in one bundle.
CREATE TABLE uploads (hand_in INTEGER PRIMARY KEY REFERENCES hand_ins, bundle BLOB NOT NULL);
-- A hand-in belongs to its sender, or to those who were in the sender's group at that time.
CREATE TABLE authors (
    student TEXT NOT NULL, assignment TEXT NOT NULL, hand_in INT NOT NULL REFERENCES hand_ins,
    PRIMARY KEY (student, assignment, hand_in)) WITHOUT ROWID;
CREATE INDEX authors_by_hand_in ON authors (hand_in);

-- An attempt is the part of a hand-in that is for one task. A regrade's attempts count only once it is applied.
-- "status" is "waiting", "judged", "judge_error", or why there is no program. "passed" has 1, 0 or - for each test,
-- and "test_scores" has their scores, so that points need no whole judgement.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, hand_in INT NOT NULL REFERENCES hand_ins, assignment TEXT NOT NULL,
    task TEXT NOT NULL, is_regrade INT NOT NULL, problem TEXT NOT NULL, language TEXT NOT NULL, status TEXT NOT NULL,
    doubt TEXT NOT NULL, passed TEXT NOT NULL DEFAULT '', score TEXT, test_scores TEXT NOT NULL DEFAULT '', failure JSON_TEXT);
CREATE INDEX attempts_by_hand_in ON attempts (hand_in);
CREATE INDEX attempts_by_assignment ON attempts (assignment, task);
CREATE INDEX unfinished_attempts ON attempts (assignment) WHERE status IN ('waiting', 'judge_error');
CREATE TABLE attempt_details (
    attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE, choice JSON_TEXT NOT NULL, program JSON_TEXT,
    judgement JSON_TEXT, failing_input JSON_TEXT);

-- The marks and comments that staff gave in the browser. A comment on a line has a hand-in, a file and a line. A
-- student sees a mark once the assignment's marks are released, or at once if it "is_sent".
CREATE TABLE marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, student TEXT NOT NULL, assignment TEXT NOT NULL, item TEXT NOT NULL, points TEXT,
    comment TEXT NOT NULL, hand_in INT NOT NULL, file TEXT NOT NULL, line INT NOT NULL, is_sent INT NOT NULL,
    author TEXT NOT NULL, time INT NOT NULL);
CREATE INDEX marks_by_student ON marks (student);

CREATE TABLE extensions (student TEXT NOT NULL, assignment TEXT NOT NULL, deadline INT NOT NULL, PRIMARY KEY (student, assignment));
CREATE INDEX extensions_by_assignment ON extensions (assignment, deadline);

-- The log has each action of the staff, and each change of a grade. No grade is computed from "logged_grades".
CREATE TABLE log (id INTEGER PRIMARY KEY, time INT NOT NULL, who TEXT NOT NULL, student TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX log_by_student ON log (student, id);
CREATE TABLE logged_grades (
    student TEXT NOT NULL, assignment TEXT NOT NULL, grade TEXT NOT NULL, PRIMARY KEY (student, assignment)) WITHOUT ROWID;

-- The course's files as they were last read, with the lines that were written in the browser.
CREATE TABLE files (name TEXT PRIMARY KEY, digest TEXT NOT NULL, browser_lines TEXT NOT NULL DEFAULT '');

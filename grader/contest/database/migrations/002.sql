ALTER TABLE schedule ADD COLUMN planned_freeze INT;
ALTER TABLE schedule ADD COLUMN previous JSON_TEXT;
ALTER TABLE schedule ADD COLUMN outages JSON_TEXT NOT NULL DEFAULT '[]';
ALTER TABLE problems ADD COLUMN previous_package TEXT NOT NULL DEFAULT '';
ALTER TABLE problems ADD COLUMN is_withdrawn INT NOT NULL DEFAULT 0;
ALTER TABLE rejudges ADD COLUMN is_taken_back INT NOT NULL DEFAULT 0;
ALTER TABLE judgings ADD COLUMN replaced_id INT NOT NULL DEFAULT 0;
ALTER TABLE judgings ADD COLUMN original_id INT NOT NULL DEFAULT 0;

-- Version 1 did not record which judging an override or a rejudge replaced. It was the last that counted before.
CREATE TEMP TABLE counted AS
    SELECT id, lag(id, 1, 0) OVER (PARTITION BY submission_id ORDER BY id) AS replaced_id FROM judgings
    WHERE rejudge_id = 0 OR (rejudge_id IN (SELECT id FROM rejudges WHERE state = 'applied')
                             AND json_extract(outcome, '$.verdict') != 'JE');
UPDATE judgings SET replaced_id = counted.replaced_id FROM counted WHERE counted.id = judgings.id;
DROP TABLE counted;

-- The subject names what an entry changed, such as "clock" or "team/ants".
ALTER TABLE audit ADD COLUMN subject TEXT NOT NULL DEFAULT '';
CREATE INDEX audit_by_subject ON audit (subject, id);

-- The last moment at which the server is known to have run.
CREATE TABLE heartbeat (time INT);
INSERT INTO heartbeat VALUES (NULL);

-- What each account has in the editor. The problem's id is empty for the page that offers all problems, and
-- ends in "/aside" for a draft that a teammate has replaced.
CREATE TABLE drafts (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, problem_id TEXT NOT NULL,
    content TEXT NOT NULL, PRIMARY KEY (account_id, problem_id));

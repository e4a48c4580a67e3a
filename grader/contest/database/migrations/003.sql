ALTER TABLE settings ADD COLUMN team_window INT NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN allows_virtual INT NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN shows_medals INT NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN is_public INT NOT NULL DEFAULT 1;
ALTER TABLE settings ADD COLUMN is_open_to_site INT NOT NULL DEFAULT 0;

-- When each team started its own clock, for a window or for a virtual participation. The id is the team's.
CREATE TABLE participations (id TEXT PRIMARY KEY, start INT NOT NULL, is_virtual INT NOT NULL);

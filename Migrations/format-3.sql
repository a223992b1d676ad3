-- From format 2 to format 3. schema.sql explains every column.

ALTER TABLE node ADD COLUMN input INTEGER DEFAULT 1;
ALTER TABLE link ADD COLUMN origin INTEGER;
ALTER TABLE stated_list ADD COLUMN mode INTEGER NOT NULL DEFAULT 1;
ALTER TABLE stated_list ADD COLUMN sum_key TEXT;
ALTER TABLE studio ADD COLUMN source INTEGER NOT NULL DEFAULT 1;

-- An address may now be a hidden node's.
DROP VIEW aliases;
CREATE TEMP TABLE old_address AS SELECT * FROM address;
DROP TABLE address;

CREATE TABLE address (
  node INTEGER NOT NULL,
  text TEXT NOT NULL,
  prefix TEXT NOT NULL,
  form INTEGER NOT NULL,
  PRIMARY KEY (node, text)
) STRICT, WITHOUT ROWID;

CREATE INDEX address_by_text ON address (text);

INSERT INTO address SELECT * FROM old_address;
DROP TABLE old_address;

CREATE TABLE source (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  digest INTEGER,
  recipe TEXT
) STRICT;

INSERT INTO source (key, name) VALUES (1, 'files');

CREATE TABLE input (
  key INTEGER PRIMARY KEY,
  source INTEGER NOT NULL REFERENCES source,
  form INTEGER NOT NULL,
  place INTEGER,
  content INTEGER,
  is_used INTEGER NOT NULL
) STRICT;

INSERT INTO input VALUES (1, 1, 0, NULL, NULL, 1);

CREATE TABLE statement (
  node INTEGER NOT NULL,
  source INTEGER NOT NULL,
  input INTEGER NOT NULL,
  position INTEGER,
  body BLOB NOT NULL,
  PRIMARY KEY (node, source)
) STRICT, WITHOUT ROWID;

CREATE INDEX statement_by_source ON statement (source, position);

CREATE TABLE hidden_node (
  key INTEGER PRIMARY KEY,
  id ANY NOT NULL UNIQUE,
  known_by INTEGER NOT NULL,
  prefix TEXT NOT NULL,
  kind TEXT,
  keeper INTEGER
) STRICT;

CREATE INDEX hidden_node_by_keeper ON hidden_node (keeper);

CREATE TABLE hidden_link (
  target INTEGER NOT NULL,
  holder INTEGER NOT NULL,
  PRIMARY KEY (target, holder)
) STRICT, WITHOUT ROWID;

CREATE TABLE hidden_name (
  search_name TEXT NOT NULL,
  node INTEGER NOT NULL,
  PRIMARY KEY (search_name, node)
) STRICT, WITHOUT ROWID;

CREATE TABLE parallel_link (
  source INTEGER NOT NULL,
  relation INTEGER NOT NULL,
  target INTEGER NOT NULL,
  number INTEGER NOT NULL,
  origin INTEGER,
  attributes TEXT,
  PRIMARY KEY (source, relation, target, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE step (
  key INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  command TEXT NOT NULL,
  summary TEXT NOT NULL,
  last_node INTEGER NOT NULL
) STRICT;

CREATE TABLE step_node (
  step INTEGER NOT NULL,
  node INTEGER NOT NULL,
  image BLOB NOT NULL,
  PRIMARY KEY (step, node)
) STRICT;

CREATE TABLE step_row (
  step INTEGER NOT NULL,
  table_name TEXT NOT NULL,
  row_key ANY NOT NULL,
  old BLOB,
  PRIMARY KEY (step, table_name, row_key)
) STRICT, WITHOUT ROWID;

CREATE VIEW shown_address AS
SELECT coalesce(h.keeper, a.node) AS node, a.text, a.prefix, a.form
FROM address AS a LEFT JOIN hidden_node AS h ON h.key = a.node;

CREATE VIEW half_link AS
SELECT source, relation, target, 0 AS number, origin, attributes FROM link WHERE origin IS NOT 0
UNION ALL
SELECT source, relation, target, number, origin, attributes FROM parallel_link
WHERE origin IS NOT NULL;

CREATE VIEW links AS
SELECT s.id AS source_id, r.name AS relation, t.id AS target_id,
  l.origin IS NULL OR l.origin & 3 = 1 AS directed, l.attributes
FROM half_link AS l
JOIN backlink USING (source, relation, target)
JOIN node AS s ON s.key = l.source
JOIN node AS t ON t.key = l.target
JOIN relation AS r ON r.key = l.relation
WHERE l.origin & 3 IS NOT 3;

CREATE VIEW aliases AS
SELECT DISTINCT
  iif(a.form & 1, 'http' || substr(a.text, 6), a.text) || iif(a.form & 2, '/', '') AS alias, id
FROM shown_address AS a JOIN node ON key = a.node
WHERE NOT EXISTS (
  SELECT 1 FROM shown_address AS b WHERE b.text = a.text AND b.prefix = a.prefix AND b.node <> a.node
)
UNION ALL
SELECT h.id, n.id FROM hidden_node AS h JOIN node AS n ON n.key = h.keeper;

-- PinMigration.swift makes edits of the pins, and drops their tables.

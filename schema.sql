-- The CharacterGraph database, format 3. Needs SQLite 3.37 or later, with FTS5.
--
-- The views at the end are the public interface, and stay as they are in later versions.
-- The tables behind them may change; write to them only through the library or the command.

PRAGMA application_id = 1128747592; -- "CGRH"
PRAGMA user_version = 3;

-- A character, or a thing of another kind. Other tables refer to it by `key`, which is small and
-- dense whatever its id is.
CREATE TABLE node (
  key INTEGER PRIMARY KEY,
  -- An integer, or text that does not spell one: 7 and "7" are the same id.
  id ANY NOT NULL CHECK (
    typeof(id) = 'integer' OR (typeof(id) = 'text' AND id <> CAST(CAST(id AS INTEGER) AS TEXT))
  ),
  name TEXT,
  avatar_path TEXT,
  -- Every other field, as one JSON object with no white space.
  attributes TEXT,
  -- The words of the name in lower case, without accents. Names that match have equal values.
  search_name TEXT,
  -- 0: by an id that a record or a mention gave. 1: by name. 2: only by a bare id in a list.
  known_by INTEGER NOT NULL DEFAULT 0 CHECK (known_by BETWEEN 0 AND 2),
  -- What the merge rules need to remember, as a sum of flags.
  --   1: it has had a record             2: its name is stated, perhaps as null
  --   4: its avatar is stated            8: a record has stated its studios
  --  16: its name is a stand-in (a title, a label or its id) until a real one comes
  --  32: the next import looks again for the one character that bears its name
  state INTEGER NOT NULL DEFAULT 0 CHECK (state BETWEEN 0 AND 63),
  -- The prefix that it was imported with.
  prefix TEXT NOT NULL DEFAULT '',
  -- Such as 'film'. NULL is 'character', and takes no room.
  kind TEXT,
  -- Orders the records as their feed had them. NULL until it has had a record.
  position INTEGER,
  -- The input that brought it, if these rows are all that its one source says. NULL if it has rows
  -- in `statement`, from which these are worked out.
  input INTEGER DEFAULT 1
) STRICT;

CREATE UNIQUE INDEX node_by_id ON node (id);
CREATE INDEX node_by_name ON node (name);
CREATE INDEX node_by_search_name ON node (search_name);
CREATE INDEX node_awaiting_id ON node (state) WHERE known_by <> 0 AND name IS NOT NULL;
CREATE INDEX node_by_kind ON node (kind) WHERE kind IS NOT NULL;
CREATE INDEX node_by_position ON node (position);

-- The index for `search`. `search_name` is already split into words, so the tokenizer is trivial.
CREATE VIRTUAL TABLE name_search USING fts5 (
  search_name, content = node, content_rowid = key, tokenize = ascii, detail = none, columnsize = 0
);

-- A kind of edge. Later imports read each of these without being told to.
CREATE TABLE relation (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  -- The dotted path of its list inside a character, when that is not simply its name.
  path TEXT,
  -- The kind of its targets. NULL is the kind of each edge's source.
  target_kind TEXT,
  -- 1 if nobody named it: its key is a relation only where it holds references. 2 if only its
  -- values suggested it.
  is_inferred INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO relation (key, name) VALUES (1, 'friends'), (2, 'allies'), (3, 'enemies');

-- A directed edge. `position` orders the list that its source has for its relation.
CREATE TABLE link (
  source INTEGER NOT NULL REFERENCES node,
  relation INTEGER NOT NULL REFERENCES relation,
  target INTEGER NOT NULL REFERENCES node,
  position INTEGER NOT NULL,
  attributes TEXT,
  -- NULL if only a list states it, and 0 if it has rows in `parallel_link`. Else it is one link:
  -- four times the key of its input, plus 1 if it is directed, 2 if it is not, or 3 if it is the
  -- way back of one that is not.
  origin INTEGER,
  PRIMARY KEY (source, relation, target)
) STRICT, WITHOUT ROWID;

-- Every link again, by its target. It is a table and not an index so that an import can write it
-- in its own order, which is several times faster.
CREATE TABLE backlink (
  target INTEGER NOT NULL,
  relation INTEGER NOT NULL,
  source INTEGER NOT NULL,
  PRIMARY KEY (target, relation, source)
) STRICT, WITHOUT ROWID;

-- What the merge rules remember about a list, an empty one too.
CREATE TABLE stated_list (
  source INTEGER NOT NULL REFERENCES node,
  relation INTEGER NOT NULL REFERENCES relation,
  -- A sum of flags. 1: a record has stated it, so a mention no longer adds to it. 2: it adds to the
  -- lists of other sources.
  mode INTEGER NOT NULL DEFAULT 1,
  -- The attribute that each of its edges adds up over its links.
  sum_key TEXT,
  PRIMARY KEY (source, relation)
) STRICT, WITHOUT ROWID;

-- `key` counts from 0 in order of first appearance.
CREATE TABLE studio (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  search_name TEXT NOT NULL,
  -- The source that first named it.
  source INTEGER NOT NULL DEFAULT 1
) STRICT;

CREATE INDEX studio_by_search_name ON studio (search_name);

CREATE TABLE membership (
  node INTEGER NOT NULL REFERENCES node,
  studio INTEGER NOT NULL REFERENCES studio,
  position INTEGER NOT NULL,
  PRIMARY KEY (node, studio)
) STRICT, WITHOUT ROWID;

CREATE INDEX membership_by_studio ON membership (studio);

-- An address that stands for a node within a prefix, for as long as no other node bears it.
CREATE TABLE address (
  -- A key of `node` or of `hidden_node`.
  node INTEGER NOT NULL,
  -- With https for http, and without a trailing slash.
  text TEXT NOT NULL,
  prefix TEXT NOT NULL,
  -- A sum of flags. 1: it was written with http. 2: with a trailing slash. 4: it is not in the
  -- node's record, but is where that record was fetched.
  form INTEGER NOT NULL,
  PRIMARY KEY (node, text)
) STRICT, WITHOUT ROWID;

CREATE INDEX address_by_text ON address (text);

-- The kind that the records of a collection, a type or a model have been given.
CREATE TABLE collection (
  name TEXT PRIMARY KEY,
  -- NULL if they were only taken for characters, for want of any other kind.
  kind TEXT
) STRICT, WITHOUT ROWID;

-- Who states facts: the files that have no name of their own, an address, or a name of the user's.
CREATE TABLE source (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  -- For an address with no name: a hash of its host and path.
  digest INTEGER,
  -- For a named source: how the command repeats its last import, as JSON.
  recipe TEXT
) STRICT;

INSERT INTO source (key, name) VALUES (1, 'files');

-- A file of a source, or its address with one filter. Two keys have no row: 0 is for what no source
-- states any more, and -1 for the edits.
CREATE TABLE input (
  key INTEGER PRIMARY KEY,
  source INTEGER NOT NULL REFERENCES source,
  -- 0: what an earlier format held. 1: a file. 2: an address. 3: an address with a filter.
  -- 4: a file with no records.
  form INTEGER NOT NULL,
  -- A hash of the file's path, or of the filter.
  place INTEGER,
  -- A hash of the file's bytes.
  content INTEGER,
  -- 1 once a node or a link has come from it. Of the others only the latest few are kept.
  is_used INTEGER NOT NULL
) STRICT;

INSERT INTO input VALUES (1, 1, 0, NULL, NULL, 1);

-- What each source says about a node, once the node's own rows no longer tell: it has a second
-- source or an edit, or an edge of its is hidden or leads to a merged node.
CREATE TABLE statement (
  node INTEGER NOT NULL,
  -- A key of `source`, or 0 and -1 as in `input`.
  source INTEGER NOT NULL,
  input INTEGER NOT NULL,
  -- Orders the source's records. NULL if it has had none of this node.
  position INTEGER,
  -- The fields and lists, or the edits, as Records/NodeImage+Packing.swift writes them. Text and
  -- edges that the node's own rows have are not repeated here.
  body BLOB NOT NULL,
  PRIMARY KEY (node, source)
) STRICT, WITHOUT ROWID;

CREATE INDEX statement_by_source ON statement (source, position);

-- A node that the graph does not show: it was merged or removed by hand, or only an unlink still
-- refers to it. It shares its keys with `node`.
CREATE TABLE hidden_node (
  key INTEGER PRIMARY KEY,
  id ANY NOT NULL UNIQUE,
  known_by INTEGER NOT NULL,
  prefix TEXT NOT NULL,
  kind TEXT,
  -- The node that it was merged into.
  keeper INTEGER
) STRICT;

CREATE INDEX hidden_node_by_keeper ON hidden_node (keeper);

-- Leads from a node, or from -1 less a studio's key, to the statements that list it in vain.
CREATE TABLE hidden_link (
  target INTEGER NOT NULL,
  holder INTEGER NOT NULL,
  PRIMARY KEY (target, holder)
) STRICT, WITHOUT ROWID;

-- A name that a source knows a node by, and that the graph does not show.
CREATE TABLE hidden_name (
  search_name TEXT NOT NULL,
  node INTEGER NOT NULL,
  PRIMARY KEY (search_name, node)
) STRICT, WITHOUT ROWID;

-- Everything that states an edge whose `origin` is 0, in order. The list's own item has no origin.
CREATE TABLE parallel_link (
  source INTEGER NOT NULL,
  relation INTEGER NOT NULL,
  target INTEGER NOT NULL,
  number INTEGER NOT NULL,
  origin INTEGER,
  attributes TEXT,
  PRIMARY KEY (source, relation, target, number)
) STRICT, WITHOUT ROWID;

-- One of the latest changes, which can be taken back.
CREATE TABLE step (
  key INTEGER PRIMARY KEY,
  -- Seconds since 1970.
  time INTEGER NOT NULL,
  command TEXT NOT NULL,
  summary TEXT NOT NULL,
  -- The nodes after this key were new, and so need no image.
  last_node INTEGER NOT NULL
) STRICT;

-- A node as it was before a step changed it, packed as a statement is.
CREATE TABLE step_node (
  step INTEGER NOT NULL,
  node INTEGER NOT NULL,
  image BLOB NOT NULL,
  PRIMARY KEY (step, node)
) STRICT;

-- A row of `relation`, `studio`, `collection`, `source` or `input` as it was before a step.
CREATE TABLE step_row (
  step INTEGER NOT NULL,
  table_name TEXT NOT NULL,
  row_key ANY NOT NULL,
  -- Its columns, packed. NULL if the step added it.
  old BLOB,
  PRIMARY KEY (step, table_name, row_key)
) STRICT, WITHOUT ROWID;

CREATE VIEW nodes AS
SELECT id, coalesce(kind, 'character') AS kind, name, avatar_path, attributes FROM node;

CREATE VIEW characters AS
SELECT id, name, avatar_path, attributes FROM node WHERE kind IS NULL;

CREATE VIEW aliases AS
SELECT DISTINCT
  iif(a.form & 1, 'http' || substr(a.text, 6), a.text) || iif(a.form & 2, '/', '') AS alias, id
FROM shown_address AS a JOIN node ON key = a.node
WHERE NOT EXISTS (
  SELECT 1 FROM shown_address AS b WHERE b.text = a.text AND b.prefix = a.prefix AND b.node <> a.node
)
UNION ALL
SELECT h.id, n.id FROM hidden_node AS h JOIN node AS n ON n.key = h.keeper;

-- Joining `backlink` changes no row. It lets SQLite start from either end of an edge.
CREATE VIEW edges AS
SELECT s.id AS source_id, r.name AS relation, t.id AS target_id, l.position, l.attributes
FROM link AS l
JOIN backlink USING (source, relation, target)
JOIN node AS s ON s.key = l.source
JOIN node AS t ON t.key = l.target
JOIN relation AS r ON r.key = l.relation;

CREATE VIEW friendships AS
SELECT source_id AS character_id, target_id AS friend_id, position
FROM edges WHERE relation = 'friends';

CREATE VIEW studios AS
SELECT name, key AS position FROM studio;

CREATE VIEW character_studios AS
SELECT n.id AS character_id, s.name AS studio
FROM membership AS m
JOIN node AS n ON n.key = m.node
JOIN studio AS s ON s.key = m.studio;

-- Not public: each address under the node that shows its bearer.
CREATE VIEW shown_address AS
SELECT coalesce(h.keeper, a.node) AS node, a.text, a.prefix, a.form
FROM address AS a LEFT JOIN hidden_node AS h ON h.key = a.node;

-- Not public: each link from every end that it leaves, and each edge that only a list states.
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

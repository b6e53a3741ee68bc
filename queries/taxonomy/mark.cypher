// Writes [node id, excluded, depth, level, audience] rows; -1 removes a value.
// A node is in the Twixonomy if it has a level.
// :param {rows: [[0, -1, -1, -1, -1]]}
UNWIND $rows AS row
MATCH (n) WHERE id(n) = row[0]
SET n += {
  excluded: CASE row[1] WHEN 1 THEN true END,
  depth: nullIf(row[2], -1),
  level: nullIf(row[3], -1),
  audience: nullIf(row[4], -1)
}
FOREACH (_ IN CASE WHEN row[3] >= 0 THEN [1] END | SET n:Twixonomy)
FOREACH (_ IN CASE WHEN row[3] < 0 THEN [1] END | REMOVE n:Twixonomy)

// Links each account to its given page, if any, and drops the links that its verdicts rule out.
// :param {rows: [[0, 1]]}
UNWIND $rows AS row
MATCH (u) WHERE id(u) = row[0]
CALL (u, row) {
  MATCH (u)-[old:REFERS_TO]->(p)
  WHERE CASE old.method
    WHEN 'given' THEN row[1] IS NULL OR id(p) <> row[1]
    ELSE u.given_pages IS NOT NULL OR p.title IN u.rejected_pages
  END
  DELETE old
}
MATCH (page) WHERE id(page) = row[1]
MERGE (u)-[link:REFERS_TO]->(page) ON CREATE SET link.method = 'given', link.confidence = 1.0

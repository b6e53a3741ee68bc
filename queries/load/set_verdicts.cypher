// Records which page an account is, and which it is not. A later verdict replaces an earlier one.
// :param {rows: [[0, ['Forbes'], ['Forbes (band)']]]}
UNWIND $rows AS row
MATCH (u) WHERE id(u) = row[0]
WITH u, coalesce(row[1], u.given_pages) AS given, COLLECT {
  UNWIND [t IN coalesce(u.rejected_pages, []) WHERE NOT t IN coalesce(row[1], [])]
    + coalesce(row[2], []) AS title
  RETURN DISTINCT title ORDER BY title
} AS rejected
SET u.given_pages = CASE WHEN given[0] IN rejected THEN null ELSE given END,
    u.rejected_pages = CASE WHEN size(rejected) > 0 THEN rejected END

// The titles that the user has rejected for each of these accounts.
// :param {nodes: [0, 1, 2]}
MATCH (u) WHERE id(u) IN $nodes AND u.rejected_pages IS NOT NULL
UNWIND u.rejected_pages AS title
RETURN id(u) AS account, title

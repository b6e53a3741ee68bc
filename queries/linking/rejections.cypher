// [account, title] for each page that the user has rejected for one of these accounts.
// :param {nodes: [0, 1, 2]}
MATCH (u) WHERE id(u) IN $nodes AND u.rejected_pages IS NOT NULL
UNWIND u.rejected_pages AS title
RETURN collect([id(u), title]) AS rejections

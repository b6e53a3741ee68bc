// The titles and aliases of these pages, as lists in step. Disambiguation pages are left out.
// :param {nodes: [0, 1, 2]}
MATCH (p) WHERE id(p) IN $nodes AND NOT coalesce(p.disambiguation, false)
RETURN collect(id(p)) AS page, collect(p.title) AS title, collect(coalesce(p.aliases, [])) AS aliases

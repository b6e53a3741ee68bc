// The node ids, titles and aliases of these pages, as lists in step.
// Disambiguation pages are left out.
// :param {nodes: [0, 1, 2]}
MATCH (p) WHERE id(p) IN $nodes AND NOT coalesce(p.disambiguation, false)
RETURN [collect(id(p)), collect(p.title), collect(coalesce(p.aliases, []))] AS columns

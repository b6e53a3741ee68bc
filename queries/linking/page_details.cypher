// What these pages are about, as lists in their order.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (p) WHERE id(p) = node
RETURN collect(p.title) AS title,
       collect(coalesce(p.description, '')) AS description,
       collect([(p)-[:IN_CATEGORY]->(c) WHERE NOT coalesce(c.hidden, false) | c.title]) AS categories

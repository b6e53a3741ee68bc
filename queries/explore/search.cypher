// The pages and categories with this text in their titles, most followed first.
// :param {text: 'basketball', limit: 25}
MATCH (node:Page|Category) WHERE toLower(node.title) CONTAINS toLower($text)
RETURN node.title AS title, CASE WHEN node:Page THEN 'page' ELSE 'category' END AS kind,
       coalesce(node.audience, 0) AS audience
ORDER BY audience DESC, title, kind LIMIT toInteger($limit)

// The pages that these titles redirect to. Lists have no index, so this reads every page.
// :param {titles: {Beyonce: true}}
MATCH (p:Page)
UNWIND p.aliases AS alias
WITH p, alias WHERE $titles[alias]
ORDER BY p.title DESC
RETURN collect([alias, id(p)]) AS pages

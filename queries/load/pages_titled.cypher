// The pages with these titles.
// :param {titles: ['Taylor Swift']}
MATCH (p:Page) WHERE p.title IN $titles
RETURN collect([p.title, id(p)]) AS pages
